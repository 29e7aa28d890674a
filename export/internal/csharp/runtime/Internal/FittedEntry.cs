namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>What replaces the default models of one lane.</summary>
    internal sealed class FittedLane
    {
        /// <summary>Of the lane's words, which for a float are its patterns; and of a float's steps on its grid.</summary>
        public LaneRules[] Words, Steps;
        public double Spacing = 1;
    }

    /// <summary>One entry of a design's `fitted`. A number has lanes, a struct has one mask, and a class has two.</summary>
    internal sealed class FittedEntry
    {
        private const double FinestSpacing = 1.0 / (1L << 32);
        private const int MostLanes = 7;
        private const int MostLiterals = 32;
        private const int MostErrorClasses = 130;
        private const int MostListed = 255;
        private const int MostInGroup = 24;

        private readonly BitReader reader;
        private readonly FittedLane[] lanes;
        private readonly (int Entries, MaskGroup[] Groups)[] masks;

        /// <summary>Reads bytes that may come from anyone.</summary>
        public FittedEntry(byte[] bytes)
        {
            reader = new BitReader().Reset(bytes, bytes.Length * 8);
            lanes = Repeat(reader.ReadGolomb(0, MostLanes), ReadLane);
            masks = Repeat(reader.ReadGolomb(0, 2), ReadMask);
            reader.ReadEnd();
        }

        /// <summary>Gives one lane, if the entry is for a number with so many.</summary>
        public FittedLane Lane(int index, int count) => lanes.Length == count && masks.Length == 0 ? lanes[index] : null;

        /// <summary>Gives the groups of one mask, if the entry has so many masks of so many entries.</summary>
        public MaskGroup[] Groups(int index, int count, int entries)
        {
            bool suits = lanes.Length == 0 && masks.Length == count && Array.TrueForAll(masks, mask => mask.Entries == entries);
            return suits ? masks[index].Groups : null;
        }

        private static T[] Repeat<T>(int count, Func<T> read)
        {
            var items = new T[count];
            for (int i = 0; i < count; i++) items[i] = read();
            return items;
        }

        private int ReadSigned(int most) => Check.AtMost((ulong)(reader.ReadInt() + most), 2 * most) - most;

        private int[] ReadLengths(int symbols) => Repeat(symbols, () => (int)reader.ReadBits(4));

        private FittedLane ReadLane()
        {
            double spacing = reader.ReadBool() ? BitConverter.Int64BitsToDouble((long)reader.ReadBits(64)) : 1;
            Check.That(spacing >= FinestSpacing && spacing <= 1 / FinestSpacing, "a grid's spacing is out of range");
            return new FittedLane { Spacing = spacing, Words = ReadModel(), Steps = ReadModel() };
        }

        private LaneRules[] ReadModel() => reader.ReadBool() ? Repeat(DefaultModels.Regimes, () => reader.ReadBool() ? ReadRules() : null) : null;

        private LaneRules ReadRules()
        {
            var rules = new LaneRules
            {
                Weights = Repeat(4, () => ReadSigned(1023)),
                Factors = Repeat(5, () => ReadSigned(255)),
                Literals = Repeat(reader.ReadGolomb(0, MostLiterals), () => (reader.ReadBool(), reader.ReadInt())),
                Lowest = ReadSigned(short.MaxValue),
                Tables = new CodeTable[reader.ReadGolomb(0, 255) + 1],
            };
            for (int level = 0; level < rules.Tables.Length; level++)
            {
                rules.Tables[level] = level == 0 || reader.ReadBool() ? ReadTable(rules.Literals.Length) : rules.Tables[level - 1];
            }
            return rules;
        }

        private CodeTable ReadTable(int literals)
        {
            int shift = reader.ReadGolomb(0, 63);
            int[] lengths = ReadLengths(reader.ReadGolomb(3, LaneRules.FirstLiteral + literals + MostErrorClasses));
            Check.That(lengths.Length >= 2 && lengths[0] > 0 && lengths[1] > 0, "a table lacks a symbol that every table needs");
            return new CodeTable(new PrefixCode(lengths), shift);
        }

        private (int, MaskGroup[]) ReadMask()
        {
            int entries = reader.ReadGolomb(0, int.MaxValue);
            var grouped = new HashSet<int>();
            return (entries, Repeat(reader.ReadGolomb(0, Math.Min(entries, reader.Left)), () => ReadGroup(entries, grouped)));
        }

        private MaskGroup ReadGroup(int entries, HashSet<int> grouped)
        {
            var group = new MaskGroup { Entries = Repeat(reader.ReadGolomb(0, MostInGroup - 1) + 1, () => reader.ReadGolomb(3, entries - 1)) };
            Check.That(Array.TrueForAll(group.Entries, grouped.Add), "an entry is in two groups");
            int width = group.Entries.Length;
            group.Usual = ReadMarkCode(width);
            for (int left = reader.ReadGolomb(0, MostListed); left > 0; left--) group.After[(int)reader.ReadBits(width)] = ReadMarkCode(width);
            return group;
        }

        private (int[], PrefixCode) ReadMarkCode(int width)
        {
            int[] listed = Repeat(reader.ReadGolomb(0, MostListed), () => (int)reader.ReadBits(width));
            return (listed, new PrefixCode(ReadLengths(listed.Length + 1)));
        }
    }
}
