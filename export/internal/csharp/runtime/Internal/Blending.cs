namespace Repwright.Internal
{
    using System;
    using Row = Scratch.Row;

    /// <summary>What the game is shown between two plain values. A type with nothing between its values stays at the first.</summary>
    internal static class Blending
    {
        /// <summary>Whether a field jumps so far from one value to another that it is not smoothed.</summary>
        public static bool Snaps(FieldDef field, in Value a, in Value b) => field.Smooth && Floats.IsFinite(field.Snap) && Distance(field.Type, a, b) >= field.Snap;

        public static Value Smooth(FieldDef field, in Value a, in Value b, double share, Scratch scratch)
        {
            return Snaps(field, a, b) ? a : Between(field.Type, a, b, share, scratch);
        }

        /// <summary>Gives the value that is a share, up to 1, of the way from a to b. Directions move along their arc.</summary>
        public static Value Between(TypeDef type, in Value a, in Value b, double share, Scratch scratch)
        {
            return share > 0 ? Move(type, a, a, b, share, true, scratch) : a;
        }

        /// <summary>Gives a value moved by a share of the step from a to b.</summary>
        public static Value Shift(TypeDef type, in Value value, in Value a, in Value b, double share, Scratch scratch)
        {
            return Move(type, value, a, b, share, false, scratch);
        }

        /// <summary>The size of a jump, in the type's own unit, and in degrees for directions.</summary>
        public static double Distance(TypeDef type, in Value a, in Value b)
        {
            if (type.Like != null) return Distance(type.Like, a, b);
            if (type.IsDirection) return Arc(type, a, b) * (type.Kind == Kind.Quat ? 360 : 180) / Math.PI;
            if (type.Kind == Kind.Int || type.Axes > 0) return StepLength(type, a, b);
            double size = 0;
            for (int i = 0; PartsMatch(type, a, b) && i < a.Count; i++) size = Math.Max(size, Distance(type.Item ?? type.Fields[i].Type, a[i], b[i]));
            return size;
        }

        /// <summary>Structs move part by part, and so do arrays of one length.</summary>
        private static bool PartsMatch(TypeDef type, in Value a, in Value b) => type.Kind == Kind.Struct || (type.Kind == Kind.Array && a.Count == b.Count);

        /// <summary>The way from a to b along an axis: the short way round for an angle or a quat.</summary>
        private static double Step(TypeDef type, in Value a, in Value b, int axis)
        {
            if (type.Kind == Kind.Int) return Integers.ToFloat(b.Int, type.Unsigned) - Integers.ToFloat(a.Int, type.Unsigned);
            double straight = (type.Kind == Kind.Quat && Vectors.Dot(a, b) < 0 ? -b.Axis(axis) : b.Axis(axis)) - a.Axis(axis);
            return type.IsDegrees ? Math.IEEERemainder(straight, 360) : straight;
        }

        private static double StepLength(TypeDef type, in Value a, in Value b)
        {
            double squared = 0;
            for (int i = 0; i < a.Length; i++)
            {
                double step = Step(type, a, b, i);
                squared += step * step;
            }
            return Math.Sqrt(squared);
        }

        /// <summary>The angle between two directions, in radians.</summary>
        private static double Arc(TypeDef type, in Value a, in Value b) => 2 * Math.Asin(Math.Min(1, StepLength(type, a, b) / 2));

        private static Value Move(TypeDef type, in Value value, in Value a, in Value b, double share, bool alongArc, Scratch scratch)
        {
            if (a.Same(b)) return value;
            if (type.Like != null) return Move(type.Like, value, a, b, share, alongArc, scratch);
            if (type.Kind == Kind.Int) return scratch.Int(value.Int + Integers.FromFloat(Floats.Round(Step(type, a, b, 0) * share), false));
            if (type.Axes > 0) return MoveAxes(type, value, a, b, alongArc && type.IsDirection ? ShareOfChord(Arc(type, a, b), share) : share, scratch);
            if (!PartsMatch(type, a, b) || !PartsMatch(type, a, value)) return value;
            Row parts = scratch.NewRow(a.Count);
            for (int i = 0; i < parts.Count; i++) parts[i] = Move(type.Item ?? type.Fields[i].Type, value[i], a[i], b[i], share, alongArc, scratch);
            return parts.Pack();
        }

        /// <summary>Gives the point on a chord that lies under a point of its arc.</summary>
        private static double ShareOfChord(double arc, double share)
        {
            double far = Math.Sin(share * arc);
            return Math.Sin(arc) > 1e-6 ? far / (Math.Sin((1 - share) * arc) + far) : share;
        }

        private static Value MoveAxes(TypeDef type, in Value value, in Value a, in Value b, double share, Scratch scratch)
        {
            if (type.Kind == Kind.Quat && Vectors.Dot(value, a) < 0) share = -share; // they spell their rotations with opposite signs
            Value moved = scratch.New(value.Length);
            for (int i = 0; i < value.Length; i++)
            {
                double x = value.Axis(i) + (Step(type, a, b, i) * share);
                moved.SetAxis(i, type.IsDegrees ? (x + 360) % 360 : x);
            }
            if (!type.IsDirection) return moved;
            return Vectors.Length(moved) > 1e-9 ? Vectors.Normalize(moved, scratch) : value;
        }
    }
}
