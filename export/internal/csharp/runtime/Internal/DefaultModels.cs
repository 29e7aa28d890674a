namespace Repwright.Internal
{
    using System;
    using System.Linq;

    /// <summary>The rules of lanes that nothing has been fitted to. A model is a lane's rules by regime.</summary>
    internal static class DefaultModels
    {
        public const int Regimes = 6;

        /// <summary>The raw bits of an error that nothing foretells, in a lane with no range.</summary>
        private const int UnrangedShift = 4;

        /// <summary>The widest int that goes whole unless it has a `code` or is fitted.</summary>
        private const int SmallInt = 8;

        private const int LargestSize = 36;

        // Each digit is the length of a symbol's code. The sized ones are for errors of about 0.5, 1, 2 and 4.
        private static readonly PrefixCode[] SizedCodes =
        {
            CodeOf("667123567887999ababbbbbbbbbbbbbbb"),
            CodeOf("87812355678789aabbccddddddccccccc"),
            CodeOf("8761334556656789aabbccddccccccccc"),
            CodeOf("876233344554556789aabbcbccccccccc"),
        };

        private static readonly PrefixCode WideCode = CodeOf("6671344556656676778899bacbccccccc");
        private static readonly PrefixCode RestingCode = CodeOf("561245667776778888a9aacbccccccccc");

        /// <summary>By width, a table for each level: the same one for the four levels of each bit. Width 0 never goes whole.</summary>
        private static readonly CodeTable[][] SizedTables = Enumerable.Range(0, 65).Select(SizedTablesFor).ToArray();

        /// <summary>The model of one lane of a type that is not an IEEE float.</summary>
        public static LaneRules[] ForLane(TypeDef type, int index)
        {
            Lane lane = type.Lanes[index];
            int[] codes = type.Codes;
            int code = codes.Length == 1 ? codes[0] : codes.Length == type.Lanes.Length ? codes[index] : -1;
            bool small = type.Kind == Kind.Int && code < 0 && lane.Width <= SmallInt;
            if (type.Kind > Kind.Quat || lane.Width == 0 || small) return new LaneRules[Regimes];

            bool needsSwitch = type.Kind == Kind.Quat && index == 0;
            var unknown = new CodeTable(WideCode, lane.Ranged ? lane.Width / 3 : UnrangedShift);
            LaneRules[] model = Model(
                unknown,
                still: type.Lanes.Length > 1 ? new CodeTable(WideCode, 0) : unknown,
                sized: SizedTables[lane.Ranged && !needsSwitch ? lane.Width : 0],
                carriesOn: type.Kind != Kind.Int || type.Predict == Predict.Linear);
            for (int regime = 1; regime < Regimes && code >= 0; regime++) model[regime].Tables = new[] { new CodeTable(WideCode, code) };
            return model;
        }

        /// <summary>The model of an IEEE float while it is on its grid.</summary>
        public static LaneRules[] ForSteps(TypeDef type)
        {
            var unknown = new CodeTable(WideCode, UnrangedShift);
            return Model(unknown, type.Lanes.Length > 1 ? new CodeTable(WideCode, 0) : unknown, SizedTables[0], true);
        }

        /// <summary>The model of an IEEE float's bit patterns.</summary>
        public static LaneRules[] ForPatterns(TypeDef type)
        {
            var unknown = new CodeTable(type.Lanes.Length > 1 ? RestingCode : WideCode, type.Bits == 16 ? 5 : type.Bits == 32 ? 18 : 47);
            return Model(unknown, unknown, SizedTables[0], true);
        }

        /// <summary>Replaces a model's rules in the regimes that a fitted one has rules for.</summary>
        public static LaneRules[] With(this LaneRules[] model, LaneRules[] fitted)
        {
            return model.Select((rules, regime) => fitted?[regime] ?? rules).ToArray();
        }

        private static LaneRules[] Model(CodeTable unknown, CodeTable still, CodeTable[] sized, bool carriesOn)
        {
            LaneRules young = carriesOn
                ? new LaneRules { Weights = new[] { 256, 0, 0, 256 }, Factors = new[] { 48, 0, 0, 0, 0 }, Lowest = 5, Tables = sized }
                : new LaneRules { Factors = new[] { 64, 0, 0, 0, 0 }, Lowest = 4, Tables = sized };
            return new[]
            {
                null,
                new LaneRules { Tables = new[] { unknown } },
                young,
                new LaneRules { Tables = new[] { still } },
                new LaneRules { Factors = new[] { 64, 0, 0, 0, 0 }, Tables = sized },
                new LaneRules { Weights = new[] { 192, 48, 16, 256 }, Factors = new[] { 18, 46, 16, 0, 0 }, Lowest = 5, Tables = sized },
            };
        }

        private static CodeTable[] SizedTablesFor(int width)
        {
            var tables = new CodeTable[4 * (LargestSize + 1)];
            for (int size = 0; size <= LargestSize && (width == 0 || size < width); size++)
            {
                int code = Math.Min(size, SizedCodes.Length - 1);
                tables.AsSpan(4 * size, 4).Fill(new CodeTable(SizedCodes[code], size - code));
            }
            return tables;
        }

        private static PrefixCode CodeOf(string digits) => new PrefixCode(digits.Select(digit => digit <= '9' ? digit - '0' : digit - 'a' + 10).ToArray());
    }
}
