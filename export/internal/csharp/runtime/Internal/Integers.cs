namespace Repwright.Internal
{
    /// <summary>Arithmetic on 64-bit words. An unsigned number is held as the long with the same bits.</summary>
    internal static class Integers
    {
        private const double TwoTo63 = 9223372036854775808.0;

        public static int BitLength(ulong n)
        {
#if NETCOREAPP3_0_OR_GREATER
            return 64 - System.Numerics.BitOperations.LeadingZeroCount(n);
#else
            if (n >> 32 != 0) return 32 + BitLength(n >> 32);
            return n == 0 ? 0 : (int)(System.BitConverter.DoubleToInt64Bits((long)n) >> 52) - 1022;
#endif
        }

        public static ulong Zigzag(long n) => (ulong)((n << 1) ^ (n >> 63));

        public static long Unzigzag(ulong n) => (long)(n >> 1) ^ -(long)(n & 1);

        /// <summary>Unlike Math.Abs, it does not throw on the least long.</summary>
        public static long Abs(long n) => n < 0 ? -n : n;

        public static int Compare(long a, long b, bool unsigned) => unsigned ? ((ulong)a).CompareTo((ulong)b) : a.CompareTo(b);

        public static long Clamp(long n, long low, long high, bool unsigned = false)
        {
            long raised = Compare(n, low, unsigned) < 0 ? low : n;
            return Compare(raised, high, unsigned) > 0 ? high : raised;
        }

        public static double ToFloat(long n, bool unsigned)
        {
            if (!unsigned || n >= 0) return n;
            return 2.0 * ((long)((ulong)n >> 1) | (n & 1)); // the kept low bit makes it round once
        }

        /// <summary>Cuts towards zero, and holds within 64 bits. NaN gives 0.</summary>
        public static long FromFloat(double x, bool unsigned)
        {
            if (double.IsNaN(x) || (unsigned && x < 0)) return 0;
            if (x <= -TwoTo63) return long.MinValue;
            if (x < TwoTo63) return (long)x;
            if (!unsigned) return long.MaxValue;
            return x < 2 * TwoTo63 ? (long)(x - TwoTo63) + long.MinValue : -1;
        }

        /// <summary>The Golomb order of the gaps between so many places among a total.</summary>
        public static int GapOrder(int total, int count) => count == 0 ? 0 : BitLength((ulong)(total / count / 2));
    }
}
