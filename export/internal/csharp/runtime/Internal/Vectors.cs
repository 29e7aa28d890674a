namespace Repwright.Internal
{
    using System;

    /// <summary>Arithmetic on plain floats and vectors, which have a word for each axis.</summary>
    internal static class Vectors
    {
        public static double Dot(in Value a, in Value b)
        {
            double sum = 0;
            for (int i = 0; i < a.Length; i++) sum += a.Axis(i) * b.Axis(i);
            return sum;
        }

        public static double Length(in Value vector) => Math.Sqrt(Dot(vector, vector));

        public static bool IsFinite(in Value vector)
        {
            for (int i = 0; i < vector.Length; i++)
            {
                if (!Floats.IsFinite(vector.Axis(i))) return false;
            }
            return true;
        }

        /// <summary>The place of the first axis with the greatest magnitude.</summary>
        public static int Greatest(in Value vector)
        {
            int greatest = 0;
            for (int i = 1; i < vector.Length; i++)
            {
                if (Math.Abs(vector.Axis(i)) > Math.Abs(vector.Axis(greatest))) greatest = i;
            }
            return greatest;
        }

        public static Value Divide(in Value vector, double divisor, Scratch scratch)
        {
            Value result = scratch.New(vector.Length);
            for (int i = 0; i < vector.Length; i++) result.SetAxis(i, vector.Axis(i) / divisor);
            return result;
        }

        /// <summary>A vector of no length gives zero.</summary>
        public static Value Normalize(in Value vector, Scratch scratch)
        {
            double length = Length(vector);
            return length == 0 ? scratch.Zeros(vector.Length) : Divide(vector, length, scratch);
        }

        public static Value Cross(in Value a, in Value b, Scratch scratch)
        {
            return scratch.Vector(
                3,
                (a.Axis(1) * b.Axis(2)) - (a.Axis(2) * b.Axis(1)),
                (a.Axis(2) * b.Axis(0)) - (a.Axis(0) * b.Axis(2)),
                (a.Axis(0) * b.Axis(1)) - (a.Axis(1) * b.Axis(0)));
        }
    }
}
