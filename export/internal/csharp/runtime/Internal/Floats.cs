namespace Repwright.Internal
{
    using System;

    /// <summary>Float arithmetic that gives Go's results on every runtime, and floats as their bit patterns.</summary>
    internal static class Floats
    {
        private const double LargestHalf = 65504;

        public static bool IsFinite(double x) => x - x == 0;

        /// <summary>The nearest whole number, halves away from zero.</summary>
        public static double Round(double x)
        {
            double whole = Math.Truncate(x);
            return Math.Abs(x - whole) >= 0.5 ? whole + Math.Sign(x) : whole;
        }

        public static double Min(double a, double b) => a == b && BitConverter.DoubleToInt64Bits(a) < 0 ? a : a == b ? b : Math.Min(a, b);

        public static double Max(double a, double b) => -Min(-a, -b);

        public static double Clamp(double x, double low, double high) => x < low ? low : x > high ? high : x;

        public static double WrapDegrees(double degrees) => ((degrees % 360) + 360) % 360;

        /// <summary>Clamps to the largest finite value, and rounds to nearest even. Negative zero becomes zero.</summary>
        public static long ToPattern(double x, int bits)
        {
            if (bits == 64) return x == 0 ? 0 : BitConverter.DoubleToInt64Bits(x);
            double most = bits == 32 ? float.MaxValue : LargestHalf;
            int single = BitConverter.SingleToInt32Bits((float)Clamp(x, -most, most));
            if (bits == 32) return single == int.MinValue ? 0 : (uint)single;
            int exponent = Math.Max(((single >> 23) & 255) - 127, -14);
            double units = Math.Abs((double)BitConverter.Int32BitsToSingle(single)) * (1 << 24) / (1 << (exponent + 14));
            long pattern = ((exponent + 14) << 10) + (long)Math.Round(units);
            return x < 0 && pattern > 0 ? pattern | 0x8000 : pattern;
        }

        public static double FromPattern(long pattern, int bits)
        {
            if (bits == 64) return BitConverter.Int64BitsToDouble(pattern);
            if (bits == 32) return BitConverter.Int32BitsToSingle((int)pattern);
            int exponent = (int)(pattern >> 10) & 31;
            if (exponent == 31) return double.NaN;
            double size = (double)((pattern & 1023) + (exponent > 0 ? 1024 : 0)) * (1 << Math.Max(exponent - 1, 0)) / (1 << 24);
            return pattern >> 15 != 0 ? -size : size;
        }
    }

    /// <summary>The multiples of a spacing.</summary>
    internal readonly struct Grid
    {
        public readonly double Spacing;

        /// <summary>Dividing is preferred, since 7 / 100 is the float nearest 0.07 and 7 * 0.01 is not. It is 0 if there is none.</summary>
        private readonly double divisor;

        public Grid(double spacing)
        {
            double inverse = Floats.Round(1 / spacing);
            Spacing = spacing;
            divisor = inverse > 1 && 1 / inverse == spacing ? inverse : 0;
        }

        public double ValueOf(long steps) => divisor != 0 ? steps / divisor : steps * Spacing;
    }
}
