namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;
    using System.IO;
    using System.Linq;

    /// <summary>Reads the description of a schema, which may come from anyone. This part reads classes and fields.</summary>
    internal sealed partial class Description
    {
        private const int MostFields = 10000;
        private const int MostAncestors = 32;
        private const int MostTreeDepth = 1500;

        private readonly DescriptionInput input;
        private readonly Scratch scratch;
        private readonly CustomChoice choose;
        private readonly SchemaDef schema = new SchemaDef();
        private readonly List<TypeDef> table = new List<TypeDef>();

        private Description(byte[] bytes, CustomChoice choose, Scratch scratch)
        {
            input = new DescriptionInput(bytes);
            this.choose = choose;
            this.scratch = scratch;
        }

        /// <summary>
        /// Gives the coder of a custom type, or null to skip its values. It is told whether the writer sends the `like` type in
        /// its place, and may decide that itself.
        /// </summary>
        public delegate CustomCoder CustomChoice(CustomDef custom, ref bool standsIn);

        [Flags]
        private enum FieldFlags { None = 0, Local = 1, If = 2, FreeIf = 4, Else = 8, Derive = 16 }

        private enum Extra { Notify = 1, Input = 2, Smooth = 3, Accuracy = 4, Simulate = 5 }

        public static SchemaDef Read(byte[] bytes, CustomChoice choose, Scratch scratch)
        {
            var description = new Description(bytes, choose, scratch);
            try
            {
                description.ReadSchema();
                return description.schema;
            }
            catch (InvalidDataException cause)
            {
                throw new InvalidDataException($"at byte {description.input.BytesRead} of the description, {cause.Message}", cause);
            }
        }

        /// <summary>Gives the places of the fields with `derive` or `else`, each after those that it reads.</summary>
        private static int[] ComputeOrder(FieldDef[] fields)
        {
            var order = new List<int>();
            var reached = new bool[fields.Length];
            var pending = new List<int>(Enumerable.Range(0, fields.Length).Reverse()); // ~i for a field whose inputs are done
            while (pending.Count > 0)
            {
                int i = pending[pending.Count - 1];
                pending.RemoveAt(pending.Count - 1);
                if (i < 0) order.Add(~i);
                Formula formula = i < 0 || reached[i] ? null : fields[i].Derive ?? fields[i].Else;
                if (formula == null) continue;
                reached[i] = true;
                pending.Add(~i);
                formula.AddFieldsRead(pending);
            }
            return order.ToArray();
        }

        private void ReadSchema()
        {
            Check.That(input.UInt() == 1, "it needs a newer client");
            schema.TickRate = input.UInt(1000);
            Check.That(schema.TickRate > 0, "the tick rate is 0");
            schema.Version = (uint)input.WideUInt();
            ReadClassNames();
            for (int left = input.Count(); left > 0; left--)
            {
                using (scratch.Open()) table.Add(ReadTableEntry());
            }
            for (int left = schema.Classes.Length; left > 0; left--)
            {
                using (scratch.Open()) ReadClassBody(schema.Classes[input.UInt(schema.Classes.Length - 1)]);
            }
            for (int left = input.Count(); left > 0; left--) schema.Fitted[input.Text()] = new FittedEntry(input.Bytes());
            input.Extras();
            Check.That(input.BytesLeft == 0, "it goes on past its end");
        }

        private void ReadClassNames()
        {
            (ClassDef Class, int Parent)[] listed = input.List(() => (input.Name(new ClassDef()), input.UInt()));
            schema.Classes = Array.ConvertAll(listed, entry => entry.Class);
            for (int i = 0; i < listed.Length; i++)
            {
                listed[i].Class.Index = i;
                listed[i].Class.Parent = ClassNumbered(listed[i].Parent);
            }
            foreach (ClassDef start in schema.Classes)
            {
                int ancestors = 0;
                for (ClassDef next = start.Parent; next != null; next = next.Parent) Check.That(++ancestors <= MostAncestors, "a class has too many bases");
            }
        }

        private ClassDef ClassNumbered(int number) => number == 0 ? null : schema.Classes[Check.AtMost((ulong)number, schema.Classes.Length) - 1];

        private void ReadClassBody(ClassDef own)
        {
            ClassDef parent = own.Parent;
            Check.That(own.Body == null && (parent == null || parent.Body != null), "its classes are out of order");
            own.Chained = input.Bool();
            own.Body = ReadStruct(new TypeDef { Name = own.Name }, parent?.Body.Fields);
            own.Calls = (parent?.Calls ?? Array.Empty<CallDef>()).Concat(input.List(() => ReadCall(own.Body.Fields))).ToArray();
            own.InputField = Array.Find(own.Calls, call => call.InputField >= 0)?.InputField ?? -1;
            input.Spend(own.Calls.Length);
            input.Extras();
        }

        private CallDef ReadCall(FieldDef[] fields)
        {
            CallDef call = input.Name(new CallDef());
            call.ToServer = input.UInt(2) == 0;
            call.Reliable = input.Bool();
            call.Arguments = ReadStruct(new TypeDef { Name = call.Name }, null);
            input.Extras(tag =>
            {
                if (tag != (int)Extra.Input) return false;
                call.InputField = input.UInt(fields.Length - 1);
                Check.That(call.ToServer && !call.Reliable && fields[call.InputField].Type.Kind == Kind.Int, "a call cannot be an input");
                return true;
            });
            return call;
        }

        /// <summary>Reads the fields of a struct, a call or a class, as a struct.</summary>
        private TypeDef ReadStruct(TypeDef type, FieldDef[] inherited)
        {
            (FieldDef Field, FieldFlags Flags)[] own = input.List(ReadField);
            FieldDef[] fields = (inherited ?? Array.Empty<FieldDef>()).Concat(own.Select(entry => entry.Field)).ToArray();
            Check.That(fields.Length <= MostFields, "there are too many fields");
            foreach ((FieldDef field, FieldFlags flags) in own)
            {
                if (flags.HasFlag(FieldFlags.If)) field.If = ReadFormula(fields, TreeCheck.Bool);
                if (flags.HasFlag(FieldFlags.Else)) field.Else = ReadFormula(fields, field.Type);
                if (flags.HasFlag(FieldFlags.Derive)) field.Derive = ReadFormula(fields, field.Type);
                input.Extras(tag => ReadFieldExtra((Extra)tag, field, fields));
            }
            type.Kind = Kind.Struct;
            type.Fields = fields;
            type.Sent = Enumerable.Range(0, fields.Length).Where(i => fields[i].Sent).ToArray();
            type.Computed = ComputeOrder(fields);
            Contain(type, fields.Select(field => field.Type));
            type.Default = input.Keep(Pack(fields.Length, i => fields[i].Type.Default));
            return type;
        }

        private (FieldDef, FieldFlags) ReadField()
        {
            FieldDef field = input.Name(new FieldDef());
            field.Type = ReadTypePlace();
            var flags = (FieldFlags)input.UInt(31);
            field.Local = flags.HasFlag(FieldFlags.Local);
            field.Sent = !field.Local && !flags.HasFlag(FieldFlags.Derive);
            field.FreeIf = flags.HasFlag(FieldFlags.FreeIf);
            PrepareToCode(field.Type);
            return (field, flags);
        }

        private bool ReadFieldExtra(Extra tag, FieldDef field, FieldDef[] fields)
        {
            switch (tag)
            {
                case Extra.Notify:
                    field.Notify = true;
                    return true;
                case Extra.Smooth:
                    double snap = input.Float();
                    field.Snap = snap > 0 ? snap : double.PositiveInfinity;
                    return true;
                case Extra.Accuracy:
                    Check.That(field.Sent && field.Type.Axes > 0, "a field cannot have an accuracy");
                    field.Estimated = true;
                    return true;
                case Extra.Simulate:
                    field.Simulate = ReadFormula(fields, field.Type);
                    return true;
                default:
                    return false;
            }
        }

        private Formula ReadFormula(FieldDef[] fields, TypeDef wanted)
        {
            Formula formula = ReadNode(fields, 0);
            Check.That(new TreeCheck(input).Alike(formula.Type, wanted), "an expression gives the wrong type");
            return formula;
        }

        private Formula ReadNode(FieldDef[] fields, int depth)
        {
            Check.That(depth <= MostTreeDepth, "an expression is too deep");
            var node = new Formula { Operation = (Operation)input.UInt((int)Operation.Round), Type = ReadTypePlace(), Place = input.UInt() };
            node.Operands = new Formula[input.Count()];
            input.Spend(32 + node.Operands.Length);
            for (int i = 0; i < node.Operands.Length; i++) node.Operands[i] = ReadNode(fields, depth + 1);
            node.Unsigned = node.Type.Unsigned || Array.Exists(node.Operands, operand => operand.Type.Unsigned);
            if (node.Operation == Operation.Constant) node.Constant = input.Keep(ReadValue(node.Type));
            Check.That(new TreeCheck(input).IsWellTyped(node, fields), "a step of an expression has the wrong operands");
            return node;
        }
    }
}
