namespace Repwright.Internal
{
    using System;

    /// <summary>What the start of a lane's change says.</summary>
    internal enum LaneChange
    {
        /// <summary>The lane's full value follows.</summary>
        Whole,

        /// <summary>A float goes on or off its grid, or a quat has another largest component than expected.</summary>
        Switch,

        /// <summary>The change has been read.</summary>
        Value,
    }

    /// <summary>Codes the error of a guess. Its lowest Shift bits are raw, and the rest choose a symbol.</summary>
    internal sealed class CodeTable
    {
        public readonly PrefixCode Code;
        public readonly int Shift;

        public CodeTable(PrefixCode code, int shift)
        {
            Code = code;
            Shift = shift;
        }
    }

    /// <summary>How a lane is coded in one regime.</summary>
    internal sealed class LaneRules
    {
        /// <summary>The first two symbols are Whole and Switch. Then come the baseline's value, the literals, and the classes of error.</summary>
        public const int FirstLiteral = 3;

        /// <summary>The smallest errors have a class each. Above them, each doubling has two.</summary>
        private const int ExactClasses = 8;

        /// <summary>Of a motion's inputs in the guess, in 256ths; and of its features in the level, in 64ths.</summary>
        public int[] Weights = new int[4], Factors = new int[5];

        /// <summary>Values that have a symbol each. A relative one is a difference from the baseline.</summary>
        public (bool Relative, long Value)[] Literals = Array.Empty<(bool, long)>();

        /// <summary>There is a table for each level from Lowest on. With a null one, the lane goes whole and has no symbol.</summary>
        public CodeTable[] Tables;
        public int Lowest;

        /// <summary>Reads a change by the rules for its regime. The value is yet to be wrapped and checked.</summary>
        public static LaneChange Read(BitReader reader, LaneRules[] model, in LaneMotion motion, out long value)
        {
            value = motion.Baseline;
            LaneRules rules = model[(int)motion.Regime];
            return rules == null ? LaneChange.Whole : rules.Read(reader, motion, ref value);
        }

        private LaneChange Read(BitReader reader, in LaneMotion motion, ref long value)
        {
            long sum = (Weights[0] * motion.First) + (Weights[1] * motion.Second) + (Weights[2] * motion.Third) + (Weights[3] * motion.Correction);
            long moved = (sum + 32768) >> 16;
            long lean = sum - (moved << 16);
            int fraction = (int)(Integers.Abs(lean) >> 10);
            int level = (Factors[0] * motion.Speed) + (Factors[1] * motion.Roughness) + (Factors[2] * motion.Age)
                + (Factors[3] * motion.Sibling) + (Factors[4] * fraction);
            CodeTable table = Tables[Math.Min(Math.Max((level >> 7) - Lowest, 0), Tables.Length - 1)];
            if (table == null) return LaneChange.Whole;

            int symbol = table.Code.Read(reader);
            if (symbol < (int)LaneChange.Value) return (LaneChange)symbol;
            int errorClass = symbol - FirstLiteral - Literals.Length;
            if (errorClass >= 0)
            {
                long error = ReadError(reader, errorClass, Math.Min(table.Shift + motion.Coarse, 63));
                bool flipped = (lean != 0 ? lean : motion.First) > 0; // so that the likelier side comes first
                value += (moved << motion.Coarse) + (flipped ? -error : error);
            }
            else if (symbol >= FirstLiteral)
            {
                (bool relative, long literal) = Literals[symbol - FirstLiteral];
                value = relative ? value + literal : literal;
            }
            return LaneChange.Value;
        }

        private static long ReadError(BitReader reader, int errorClass, int rawBits)
        {
            ulong high = (ulong)errorClass;
            if (errorClass >= ExactClasses)
            {
                high = 2 + (high & 1);
                rawBits += (errorClass >> 1) - 2;
            }
            Check.That(Integers.BitLength(high) + rawBits <= 64, "a change does not fit in 64 bits");
            return Integers.Unzigzag((high << rawBits) | reader.ReadBits(rawBits));
        }
    }
}
