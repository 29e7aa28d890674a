namespace Repwright.Internal
{
    using System;
    using System.Linq;
    using Row = Scratch.Row;

    internal sealed class StructDecoder : Decoder
    {
        private readonly Decoder[] members;
        private readonly Mask mask;
        private readonly bool hasFreeIf;

        public StructDecoder(TypeDef type, string name, Decoding decoding) : base(type, decoding)
        {
            members = type.Sent.Select(i => decoding.DecoderOf(type.Fields[i].Type, name + "." + type.Fields[i].Name)).ToArray();
            mask = new Mask(members.Length, decoding.Fitted(name)?.Groups(0, 1, members.Length));
            hasFreeIf = type.Fields.Any(member => member.FreeIf);
        }

        public override Value Read(BitReader reader, in Row past)
        {
            FieldDef[] fields = Type.Fields;
            int[] sent = Type.Sent;
            for (int entry = 0; entry < sent.Length; entry++) mask.Flags[entry] = Mask.HistoryOf(fields[sent[entry]].Type, past, sent[entry]);
            mask.Read(reader, past.Count);

            Row states = Scratch.NewRow(fields.Length);
            Row known = Scratch.NewRow(hasFreeIf ? fields.Length : 0); // the plain values so far
            for (int i = 0; i < known.Count; i++) known[i] = fields[i].Resting;
            for (int entry = 0; entry < sent.Length; entry++)
            {
                int i = sent[entry];
                FieldDef member = fields[i];
                bool present = member.If == null || (member.FreeIf ? member.If.Run(new FormulaInput(known), Scratch).Bool : reader.ReadBool());
                bool kept = mask.Flags[entry] != Entry.None && !mask.IsMarked(entry);
                if (present) states[i] = kept ? past[0][i] : members[entry].Read(reader, HistoryOf(past, i, Scratch));
                if (hasFreeIf) known[i] = present ? States.Dequantize(member.Type, states[i], Scratch) : States.AbsentValue(member, known, Scratch);
            }
            return states.Pack();
        }
    }

    internal sealed class OneOfDecoder : Decoder
    {
        private readonly Decoder[] options;

        public OneOfDecoder(TypeDef type, string name, Decoding decoding) : base(type, decoding)
        {
            options = Array.ConvertAll(type.Options, option => decoding.DecoderOf(option, name + "." + option.Name));
        }

        public override Value Read(BitReader reader, in Row past)
        {
            bool stays = past.Count > 0 && past[0].Tag > 0 && !reader.ReadBool();
            int tag = stays ? past[0].Tag : reader.ReadUpTo(options.Length);
            if (tag == 0) return Scratch.Option(0, default);
            int depth = 0;
            while (stays && depth < past.Count && past[depth].Tag == tag) depth++;
            return Scratch.Option(tag, options[tag - 1].Read(reader, HistoryOf(past.First(depth), 1, Scratch)));
        }
    }

    /// <summary>Reads an array or a map.</summary>
    internal sealed class ListDecoder : Decoder
    {
        private readonly Decoder key, item;

        public ListDecoder(TypeDef type, string name, Decoding decoding) : base(type, decoding)
        {
            key = type.Key == null ? null : decoding.DecoderOf(type.Key, name + ".key");
            item = decoding.DecoderOf(type.Item, name);
        }

        private enum Edit { Keep, Patch, Insert, Drop }

        public override Value Read(BitReader reader, in Row past)
        {
            bool scripted = past.Count > 0 && past[0].Count > 0 && reader.ReadBool();
            int count = Type.Fixed ? Type.Max : scripted && !reader.ReadBool() ? past[0].Count : reader.ReadUpTo(Type.Max);
            Row items = Scratch.NewRow(count);
            if (scripted) ReadScript(reader, past, items);
            for (int i = 0; i < count && !scripted; i++) items[i] = ReadWhole(reader);
            for (int i = 1; i < count && key != null; i++)
            {
                Check.That(Maps.CompareKeys(Type.Key, items[i - 1][0], items[i][0]) < 0, "a map's keys are out of order");
            }
            return items.Pack();
        }

        private void ReadScript(BitReader reader, in Row past, Row items)
        {
            Value baseline = past[0];
            int depth = 1;
            while (depth < past.Count && past[depth].Count == baseline.Count) depth++;
            for (int made = 0, next = 0; made < items.Count;)
            {
                var edit = (Edit)reader.ReadBits(2);
                int run = reader.ReadGolomb(0, int.MaxValue);
                Check.That(run > 0 || edit != Edit.Drop, "an edit drops nothing");
                if (run == 0) run = items.Count - made;
                Check.That(edit == Edit.Drop || run <= items.Count - made, "an edit runs past the end of its list");
                Check.That(edit == Edit.Insert || run <= baseline.Count - next, "an edit runs past the end of its baseline");
                for (; run > 0; run--)
                {
                    if (edit == Edit.Keep) items[made++] = baseline[next];
                    if (edit == Edit.Patch) items[made++] = ReadPatched(reader, HistoryOf(past.First(depth), next, Scratch));
                    if (edit == Edit.Insert) items[made++] = ReadWhole(reader);
                    else next++;
                }
            }
        }

        private Value ReadWhole(BitReader reader)
        {
            return key == null ? item.Read(reader, default) : Scratch.Pair(key.Read(reader, default), item.Read(reader, default));
        }

        private Value ReadPatched(BitReader reader, in Row past)
        {
            return key == null ? item.Read(reader, past) : Scratch.Pair(past[0][0], item.Read(reader, HistoryOf(past, 1, Scratch)));
        }
    }
}
