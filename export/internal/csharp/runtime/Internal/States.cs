namespace Repwright.Internal
{
    using System;
    using Row = Scratch.Row;

    /// <summary>
    /// Converts between plain values and states. A struct's state has an item for every member, which exists only if that
    /// member is sent and present.
    /// </summary>
    internal static class States
    {
        public static Value Quantize(TypeDef type, in Value plain, Scratch scratch)
        {
            if (type.Lanes != null) return Numbers.Quantize(type, plain, scratch);
            switch (type.Kind)
            {
                case Kind.String:
                    return Utf8.Cut(plain.Bytes, type.Max, scratch);
                case Kind.Bytes:
                    return scratch.Text(plain.Bytes.Slice(0, Math.Min((int)plain.Int, type.Max)));
                case Kind.Array:
                    Row items = scratch.NewRow(type.Fixed ? type.Max : Math.Min(plain.Count, type.Max));
                    for (int i = 0; i < items.Count; i++) items[i] = i < plain.Count ? Quantize(type.Item, plain[i], scratch) : type.Item.DefaultState;
                    return items.Pack();
                case Kind.Map:
                    Row pairs = Maps.Sorted(type.Key, scratch.Unpack(plain), scratch);
                    for (int i = 0; i < pairs.Count; i++)
                    {
                        pairs[i] = scratch.Pair(Quantize(type.Key, pairs[i][0], scratch), Quantize(type.Item, pairs[i][1], scratch));
                    }
                    return Maps.PackAscending(type, pairs);
                case Kind.Struct:
                    return QuantizeStruct(type, plain, scratch);
                case Kind.OneOf:
                    return plain.Tag == 0 ? plain : scratch.Option(plain.Tag, QuantizeStruct(type.Options[plain.Tag - 1], plain[1], scratch));
                default:
                    return type.Coder?.Quantize(plain) ?? scratch.Int(0);
            }
        }

        public static Value Dequantize(TypeDef type, in Value state, Scratch scratch)
        {
            if (type.Lanes != null) return Numbers.Dequantize(type, state, scratch);
            switch (type.Kind)
            {
                case Kind.String:
                case Kind.Bytes:
                    return state;
                case Kind.Array:
                case Kind.Map:
                    Row items = scratch.Unpack(state);
                    for (int i = 0; i < items.Count; i++)
                    {
                        if (type.Key == null) items[i] = Dequantize(type.Item, items[i], scratch);
                        else items[i] = scratch.Pair(Dequantize(type.Key, items[i][0], scratch), Dequantize(type.Item, items[i][1], scratch));
                    }
                    return items.Pack();
                case Kind.Struct:
                    Row members = scratch.NewRow(type.Fields.Length);
                    DequantizeMembers(type, scratch.Unpack(state), members, scratch);
                    return members.Pack();
                case Kind.OneOf:
                    return state.Tag == 0 ? state : scratch.Option(state.Tag, Dequantize(type.Options[state.Tag - 1], state[1], scratch));
                default:
                    return type.Coder?.Dequantize(state) ?? type.Default;
            }
        }

        /// <summary>The result of a formula as a field's value: its default if that is a float that is not finite.</summary>
        public static Value Compute(FieldDef field, Formula formula, in Row siblings, Scratch scratch)
        {
            Value value = formula.Run(new FormulaInput(siblings), scratch);
            return field.Type.Axes > 0 && !Vectors.IsFinite(value) ? field.Type.Default : value;
        }

        public static Value AbsentValue(FieldDef member, in Row siblings, Scratch scratch)
        {
            if (member.Else == null) return member.Resting;
            Value value = member.Else.Run(new FormulaInput(siblings), scratch);
            return Dequantize(member.Type, Quantize(member.Type, value, scratch), scratch);
        }

        /// <summary>Writes a full value, which is all that a client sends.</summary>
        public static void Write(BitWriter writer, TypeDef type, in Value state)
        {
            if (type.Lanes != null)
            {
                if (type.Kind == Kind.Quat) writer.WriteBits((ulong)state.Word(Numbers.LargestWord), 2);
                for (int i = 0; i < type.Lanes.Length; i++) type.Lanes[i].Write(writer, state.Word(i));
                return;
            }
            switch (type.Kind)
            {
                case Kind.String:
                case Kind.Bytes:
                    writer.WriteUpTo((int)state.Int, type.Max);
                    writer.WriteBytes(state.Bytes);
                    break;
                case Kind.Array:
                case Kind.Map:
                    if (!type.Fixed) writer.WriteUpTo(state.Count, type.Max);
                    for (int i = 0; i < state.Count; i++)
                    {
                        if (type.Key != null) Write(writer, type.Key, state[i][0]);
                        Write(writer, type.Item, type.Key != null ? state[i][1] : state[i]);
                    }
                    break;
                case Kind.Struct:
                    foreach (int i in type.Sent)
                    {
                        FieldDef member = type.Fields[i];
                        if (member.If != null && !member.FreeIf) writer.WriteBool(state[i].Exists);
                        if (state[i].Exists) Write(writer, member.Type, state[i]);
                    }
                    break;
                case Kind.OneOf:
                    writer.WriteUpTo(state.Tag, type.Options.Length);
                    if (state.Tag > 0) Write(writer, type.Options[state.Tag - 1], state[1]);
                    break;
                default:
                    CustomCoder.Write(writer, type, state);
                    break;
            }
        }

        /// <summary>It takes every member as present, and then tries each `if` in order.</summary>
        private static Value QuantizeStruct(TypeDef type, in Value plain, Scratch scratch)
        {
            FieldDef[] fields = type.Fields;
            Row states = scratch.NewRow(fields.Length);
            Row members = scratch.NewRow(fields.Length);
            for (int i = 0; i < fields.Length; i++)
            {
                if (fields[i].Derive == null) states[i] = Quantize(fields[i].Type, plain[i], scratch);
            }
            bool stale = true;
            foreach (int i in type.Sent)
            {
                if (fields[i].If == null) continue;
                if (stale) DequantizeMembers(type, states, members, scratch);
                stale = !fields[i].If.Run(new FormulaInput(members), scratch).Bool;
                if (stale) states[i] = default;
            }
            for (int i = 0; i < fields.Length; i++)
            {
                if (fields[i].Local) states[i] = default;
            }
            return states.Pack();
        }

        private static void DequantizeMembers(TypeDef type, in Row states, Row members, Scratch scratch)
        {
            FieldDef[] fields = type.Fields;
            for (int i = 0; i < fields.Length; i++)
            {
                members[i] = states[i].Exists ? Dequantize(fields[i].Type, states[i], scratch) : fields[i].Resting;
            }
            foreach (int i in type.Computed)
            {
                if (fields[i].Derive != null) members[i] = Compute(fields[i], fields[i].Derive, members, scratch);
                else if (!states[i].Exists) members[i] = AbsentValue(fields[i], members, scratch);
            }
        }
    }
}
