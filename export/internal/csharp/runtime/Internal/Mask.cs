namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Row = Scratch.Row;

    /// <summary>What is known of one entry of a mask.</summary>
    [Flags]
    internal enum Entry : byte
    {
        None = 0,

        /// <summary>It can be marked.</summary>
        Open = 1,

        /// <summary>It changed from the prior to the baseline.</summary>
        ChangedLast = 2,

        /// <summary>It changed between any two of the baselines.</summary>
        ChangedLately = 4,
        Marked = 8,
    }

    /// <summary>Some entries of a mask, whose marks are one symbol. A pattern has a bit for each of them.</summary>
    internal sealed class MaskGroup
    {
        /// <summary>The codes that replace the usual one, by the pattern of the entries that changed last time.</summary>
        public readonly Dictionary<int, (int[] Listed, PrefixCode Code)> After = new Dictionary<int, (int[], PrefixCode)>();
        public int[] Entries;

        /// <summary>Symbol 0 is followed by a bit for each open entry. The next ones stand for the listed patterns.</summary>
        public (int[] Listed, PrefixCode Code) Usual;

        public void Read(BitReader reader, Entry[] flags)
        {
            int open = PatternOf(flags, Entry.Open);
            if (open == 0) return;
            (int[] listed, PrefixCode code) = After.TryGetValue(PatternOf(flags, Entry.ChangedLast), out var special) ? special : Usual;
            int symbol = code.Read(reader);
            int marks = symbol > 0 ? listed[symbol - 1] : open;
            Check.That((marks & ~open) == 0, "a mask marks a field that it cannot");
            for (int i = 0; i < Entries.Length; i++)
            {
                if (((marks >> i) & 1) != 0 && (symbol > 0 || reader.ReadBool())) flags[Entries[i]] |= Entry.Marked;
            }
        }

        private int PatternOf(Entry[] flags, Entry flag)
        {
            int pattern = 0;
            for (int i = 0; i < Entries.Length; i++) pattern |= (flags[Entries[i]] & flag) != 0 ? 1 << i : 0;
            return pattern;
        }
    }

    /// <summary>Marks some of the sent fields of a class, or of the sent members of a struct.</summary>
    internal sealed class Mask
    {
        /// <summary>The caller sets these, and Read adds the marks. No type holds itself, so one array is enough.</summary>
        public readonly Entry[] Flags;

        /// <summary>The fewest open entries for which one bit can say that the same ones changed as last time.</summary>
        private const int LeastRepeat = 3;

        /// <summary>The most open entries that take a bit each. Of more, only those that changed lately do.</summary>
        private const int MostPlain = 8;

        private readonly MaskGroup[] groups;
        private readonly int[] ungrouped;

        public Mask(int entries, MaskGroup[] fitted)
        {
            Flags = new Entry[entries];
            groups = fitted ?? Array.Empty<MaskGroup>();
            ungrouped = Enumerable.Range(0, entries).Except(groups.SelectMany(group => group.Entries)).ToArray();
        }

        /// <summary>The flags of one item of some containers, which are newest first.</summary>
        public static Entry HistoryOf(TypeDef type, in Row past, int item)
        {
            Value newer = past.Count > 0 ? past[0][item] : default;
            if (!newer.Exists) return Entry.None;
            for (int i = 1; i < past.Count && !type.Opaque; i++)
            {
                Value older = past[i][item];
                if (!older.Exists) break;
                if (!older.Same(newer)) return Entry.Open | Entry.ChangedLately | (i == 1 ? Entry.ChangedLast : Entry.None);
            }
            return Entry.Open;
        }

        public bool IsMarked(int entry) => Has(entry, Entry.Marked);

        /// <summary>Reads the marks of changes against so many states. With 0, they are of fresh fields that differ from their defaults.</summary>
        public void Read(BitReader reader, int depth)
        {
            int open = 0;
            int lastOpen = 0;
            for (int entry = 0; entry < Flags.Length; entry++)
            {
                if (Flags[entry] == Entry.None) continue;
                open++;
                lastOpen = entry;
            }
            if (open == 1 && depth > 0)
            {
                Flags[lastOpen] |= Entry.Marked;
            }
            else if (open > 0)
            {
                foreach (MaskGroup group in groups) group.Read(reader, Flags);
                ReadUngrouped(reader, depth);
            }
        }

        private bool Has(int entry, Entry flag) => (Flags[entry] & flag) != 0;

        private void ReadUngrouped(BitReader reader, int depth)
        {
            int open = 0;
            foreach (int entry in ungrouped) open += Has(entry, Entry.Open) ? 1 : 0;
            bool repeats = depth > 1 && open >= LeastRepeat && reader.ReadBool();
            Entry plain = groups.Length == 0 && (open <= MostPlain || depth == 0) ? Entry.Open : Entry.ChangedLately;
            int quiet = open;
            foreach (int entry in ungrouped)
            {
                if (repeats ? Has(entry, Entry.ChangedLast) : Has(entry, plain) && reader.ReadBool()) Flags[entry] |= Entry.Marked;
                if (Has(entry, plain)) quiet--;
            }
            if (repeats || quiet == 0) return;

            int count = reader.ReadGolomb(0, quiet);
            int order = Integers.GapOrder(quiet, count);
            for (int place = -1; count > 0; count--)
            {
                for (int gap = reader.ReadGolomb(order, quiet); gap >= 0;)
                {
                    Check.That(++place < ungrouped.Length, "a mask marks a field that it cannot");
                    if (Has(ungrouped[place], Entry.Open) && !Has(ungrouped[place], plain)) gap--;
                }
                Flags[ungrouped[place]] |= Entry.Marked;
            }
        }
    }
}
