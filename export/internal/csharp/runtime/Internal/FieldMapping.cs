namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Row = Scratch.Row;

    /// <summary>Leads from the fields of a class, a struct or a call to those of another version of it.</summary>
    internal sealed class FieldMapping
    {
        /// <summary>For each of the reader's fields, the place of the writer's that gives it, or -1.</summary>
        public readonly int[] Sources;

        private readonly TypeDef reader;
        private readonly Scratch scratch;

        /// <summary>Null if the two are the same.</summary>
        private readonly Conversion[] conversions;

        public FieldMapping(TypeDef writer, TypeDef reader, Conversions all)
        {
            this.reader = reader;
            scratch = all.Scratch;
            if (writer == reader)
            {
                Sources = Enumerable.Range(0, reader.Fields.Length).ToArray();
                return;
            }
            Sources = Match(writer.Fields, reader.Fields);
            conversions = new Conversion[Sources.Length];
            for (int i = 0; i < Sources.Length; i++)
            {
                if (Sources[i] >= 0) conversions[i] = all.Between(writer.Fields[Sources[i]].Type, reader.Fields[i].Type);
                if (conversions[i] == null) Sources[i] = -1;
            }
        }

        public bool ChangesNothing => conversions == null;

        /// <summary>What the writer does not give is computed if it can be, and otherwise taken from <paramref name="defaults"/>.</summary>
        public Value Convert(in Value written, in Value defaults)
        {
            if (ChangesNothing) return written;
            Row values = scratch.NewRow(Sources.Length);
            for (int i = 0; i < Sources.Length; i++)
            {
                Value value = Sources[i] < 0 ? default : written[Sources[i]];
                if (value.Exists) value = conversions[i](value);
                values[i] = value.Exists ? value : defaults[i];
            }
            foreach (int i in reader.Computed)
            {
                FieldDef field = reader.Fields[i];
                if (Sources[i] >= 0 || (field.Derive == null && field.If?.Run(new FormulaInput(values), scratch).Bool != false)) continue;
                values[i] = States.Compute(field, field.Derive ?? field.Else, values, scratch);
            }
            return values.Pack();
        }

        public Value Convert(in Value written) => Convert(written, reader.Default);

        /// <summary>Fields are matched by name, and the rest by former names. No two get the same one.</summary>
        private static int[] Match(FieldDef[] written, FieldDef[] read)
        {
            var unmatched = new Dictionary<string, int>(StringComparer.Ordinal);
            for (int i = 0; i < written.Length; i++)
            {
                if (!written[i].Local) unmatched[written[i].Name] = i;
            }
            int[] sources = Array.ConvertAll(read, field => !field.Local && unmatched.Remove(field.Name, out int source) ? source : -1);
            int[] renamed = Enumerable.Range(0, read.Length).Where(i => !read[i].Local && sources[i] < 0).ToArray();
            var names = new NameIndex(Array.ConvertAll(renamed, i => read[i]));
            foreach (int source in unmatched.Values.OrderBy(place => place))
            {
                int place = names.Find(written[source]);
                if (place >= 0 && sources[renamed[place]] < 0) sources[renamed[place]] = source;
            }
            return sources;
        }
    }
}
