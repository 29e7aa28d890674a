namespace Repwright.Internal
{
    using System;

    /// <summary>How a lane has been moving. Each regime has its own rules.</summary>
    internal enum Regime { Fresh, Unknown, Young, Still, Erratic, Steady }

    /// <summary>The values that a lane has had, newest first.</summary>
    internal struct Series
    {
        public long Baseline, Prior, Third, Fourth;

        /// <summary>How many of them are states that the client holds. With 0, the baseline is the field's default.</summary>
        public int Depth;

        public void Set(int index, long value)
        {
            if (index == 0) Baseline = value;
            else if (index == 1) Prior = value;
            else if (index == 2) Third = value;
            else Fourth = value;
        }
    }

    /// <summary>What the lanes of an update share: the timing of its baselines.</summary>
    internal sealed class Pace
    {
        /// <summary>For each step between two baselines: the newest baseline's age over that step's ticks, in 256ths.</summary>
        public readonly long[] Scales = new long[3];

        /// <summary>The newest baseline's age, as a feature.</summary>
        public int Age;

        /// <summary>Of the field that is being read: how many low bits of its words a change leaves out.</summary>
        public int Level;
    }

    /// <summary>What a lane's history says of its next value.</summary>
    internal struct LaneMotion
    {
        public long Baseline;
        public Regime Regime;

        /// <summary>The inputs of the guess, in 256ths: the last three steps scaled to the baseline's age, and what keeps a quat's length.</summary>
        public long First, Second, Third, Correction;

        /// <summary>The features that foretell the size of the guess's error.</summary>
        public int Speed, Roughness, Age, Sibling;

        /// <summary>How many low bits the steps have lost to fit in <see cref="StepBits"/>.</summary>
        public int Coarse;

        private const int StepBits = 28;

        public LaneMotion(in Series past, Pace pace, int unusedBits, int sibling)
        {
            this = default;
            Baseline = past.Baseline;
            Sibling = sibling;
            if (past.Depth < 2)
            {
                Regime = past.Depth == 0 ? Regime.Fresh : Regime.Unknown;
                return;
            }

            // A missing step repeats the oldest one that there is.
            long first = Difference(past.Baseline, past.Prior, unusedBits);
            long second = past.Depth > 2 ? Difference(past.Prior, past.Third, unusedBits) : first;
            long third = past.Depth > 3 ? Difference(past.Third, past.Fourth, unusedBits) : second;
            ulong widest = (ulong)(Integers.Abs(first) | Integers.Abs(second) | Integers.Abs(third));
            Coarse = Math.Max(Integers.BitLength(widest) - StepBits, 0);
            First = (first >> Coarse) * pace.Scales[0];
            Second = (second >> Coarse) * pace.Scales[past.Depth > 2 ? 1 : 0];
            Third = (third >> Coarse) * pace.Scales[past.Depth - 2];

            long recent = Integers.Abs(First) + Integers.Abs(Second);
            long roughness = (Integers.Abs(First - Second) + Integers.Abs(Second - Third)) * (past.Depth == 3 ? 2 : 1);
            Speed = EighthBits(recent + Integers.Abs(Third));
            Roughness = EighthBits(roughness);
            Age = pace.Age;
            if (past.Depth == 2) Regime = Regime.Young;
            else if (widest == 0) Regime = Regime.Still;
            else Regime = roughness < recent ? Regime.Steady : Regime.Erratic;
        }

        /// <summary>About 8 log2(2x + 1), for an x in 256ths.</summary>
        public static int EighthBits(long x)
        {
            ulong raised = (ulong)x + 128;
            int length = Integers.BitLength(raised);
            return (8 * (length - 8)) + (int)((raised >> (length - 4)) & 7);
        }

        /// <summary>How far the lane's new value is from repeating its last step. It is a feature of the next lane.</summary>
        public readonly int Surprise(long value, int unusedBits)
        {
            long moved = Integers.Clamp(Difference(value, Baseline, unusedBits), -(1 << StepBits), 1 << StepBits);
            return EighthBits(Integers.Abs((moved * 256) - First));
        }

        /// <summary>Gives a - b, the short way round in a lane that wraps.</summary>
        private static long Difference(long a, long b, int unusedBits) => (a - b) << unusedBits >> unusedBits;
    }
}
