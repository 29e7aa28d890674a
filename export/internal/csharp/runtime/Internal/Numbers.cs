namespace Repwright.Internal
{
    using System;
    using System.Linq;

    /// <summary>Quantizes and dequantizes the types whose state is a few lanes.</summary>
    internal static class Numbers
    {
        /// <summary>A quat's state is its three smallest components, and then the place of the largest.</summary>
        public const int LargestWord = 3;

        /// <summary>Gives null for a type whose state is not a few lanes.</summary>
        public static Lane[] LanesOf(TypeDef type)
        {
            int count = type.Kind switch
            {
                Kind.Flags => type.Default.Length,
                Kind.Normal or Kind.Quat => type.Axes - 1,
                <= Kind.Enum or Kind.Ref or Kind.Class => Math.Max(type.Axes, 1),
                _ => 0,
            };
            return count == 0 ? null : Enumerable.Range(0, count).Select(i => LaneOf(type, i)).ToArray();
        }

        public static Value Quantize(TypeDef type, in Value plain, Scratch scratch)
        {
            Lane lane = type.Lanes[0];
            return type.Kind switch
            {
                Kind.Bool or Kind.Ref => plain,
                Kind.Int => scratch.Int(Integers.Clamp(plain.Int, lane.Low, lane.High, type.Unsigned)),
                Kind.Enum => plain.Int >= 0 && plain.Int <= lane.High ? plain : type.Default,
                Kind.Class => scratch.Int(Math.Max(Array.BinarySearch(type.AllowedClasses, (int)plain.Int), 0)),
                Kind.Flags => KnownFlags(type, plain, scratch),
                Kind.Normal => QuantizeNormal(Direction(type, plain, scratch), lane.High, scratch),
                Kind.Quat => QuantizeQuat(Direction(type, plain, scratch), lane.High, scratch),
                _ => QuantizeAxes(type, plain, scratch),
            };
        }

        public static Value Dequantize(TypeDef type, in Value state, Scratch scratch) => type.Kind switch
        {
            Kind.Bool or Kind.Ref or Kind.Int or Kind.Enum or Kind.Flags => state,
            Kind.Class => scratch.Int(type.AllowedClasses[state.Int]),
            Kind.Normal => DequantizeNormal(state.Word(0), state.Word(1), type.Lanes[0].High, scratch),
            Kind.Quat => DequantizeQuat(state, type.Lanes[0].High, scratch),
            _ => DequantizeAxes(type, state, scratch),
        };

        /// <summary>Which of a quat's four components is the one in a lane.</summary>
        public static int ComponentOf(int lane, long largest) => lane < largest ? lane : lane + 1;

        /// <summary>The square of a quat's largest component. <paramref name="most"/> is the high end of its lanes.</summary>
        public static long LargestSquared(in Value state, long most) => Math.Max((2 * most * most) - SmallestSquared(state), 0);

        private static Lane LaneOf(TypeDef type, int index)
        {
            if (type.Ranges.Length > 0)
            {
                (long low, long high) = type.Ranges[type.Ranges.Length > 1 ? index : 0];
                return new Lane(low, high);
            }
            long most = (1L << (type.Bits - 1)) - 1;
            return type.Kind switch
            {
                Kind.Bool => new Lane(0, 1),
                Kind.Int => new Lane(long.MinValue, long.MaxValue, ranged: false),
                Kind.Enum => new Lane(0, type.Names.Length - 1),
                Kind.Flags => Lane.OfBits(Math.Min(type.Names.Length - (64 * index), 64)),
                Kind.Ref => new Lane(0, -1, ranged: false),
                Kind.Class => new Lane(0, type.AllowedClasses.Length - 1),
                Kind.Normal or Kind.Quat => new Lane(-most, most),
                _ when type.Bits > 0 => Lane.OfBits(type.Bits, type.IsDegrees),
                _ => new Lane(-(1L << 62), 1L << 62, ranged: false),
            };
        }

        private static long SmallestSquared(in Value state)
        {
            return (state.Word(0) * state.Word(0)) + (state.Word(1) * state.Word(1)) + (state.Word(2) * state.Word(2));
        }

        private static Value KnownFlags(TypeDef type, in Value plain, Scratch scratch)
        {
            Value state = scratch.New(type.Lanes.Length);
            for (int i = 0; i < state.Length; i++) state.SetWord(i, plain.Word(i) & type.Lanes[i].High);
            return state;
        }

        private static Value QuantizeAxes(TypeDef type, in Value plain, Scratch scratch)
        {
            Value state = scratch.New(type.Lanes.Length);
            for (int i = 0; i < state.Length; i++)
            {
                Lane lane = type.Lanes[i];
                double x = plain.Axis(i);
                bool clampsInfinity = lane.Ranged && type.Bits == 0;
                if (clampsInfinity ? double.IsNaN(x) : !Floats.IsFinite(x)) x = type.Default.Axis(i);
                long steps = Integers.FromFloat(Floats.Round((type.IsDegrees ? x % 360 : x) / type.Grid.Spacing), false);
                if (type.IsIeee) state.SetWord(i, Floats.ToPattern(x, type.Bits));
                else if (type.IsDegrees) state.SetWord(i, steps & lane.High);
                else state.SetWord(i, Integers.Clamp(steps, lane.Low, lane.High));
            }
            return state;
        }

        private static Value DequantizeAxes(TypeDef type, in Value state, Scratch scratch)
        {
            Value plain = scratch.New(state.Length);
            for (int i = 0; i < state.Length; i++)
            {
                long word = state.Word(i);
                if (type.Bits == 0) plain.SetAxis(i, type.Grid.ValueOf(word));
                else if (type.IsDegrees) plain.SetAxis(i, word * type.Grid.Spacing);
                else plain.SetAxis(i, Floats.FromPattern(word, type.Bits));
            }
            return plain;
        }

        /// <summary>Scales a vector so that its greatest magnitude is 1. What has no direction takes the default's.</summary>
        private static Value Direction(TypeDef type, in Value given, Scratch scratch)
        {
            Value vector = Vectors.IsFinite(given) && given.Axis(Vectors.Greatest(given)) != 0 ? given : type.Default;
            double greatest = Math.Abs(vector.Axis(Vectors.Greatest(vector)));
            Check.That(greatest > 0 && Vectors.IsFinite(vector), "a default has no direction");
            return Vectors.Divide(vector, greatest, scratch);
        }

        /// <summary>A normal is a point on an unfolded octahedron. This folds one coordinate of its lower half, either way.</summary>
        private static long Fold(long own, long other, long most) => own < 0 ? Math.Abs(other) - most : most - Math.Abs(other);

        private static Value QuantizeNormal(in Value direction, long most, Scratch scratch)
        {
            double sum = Math.Abs(direction.Axis(0)) + Math.Abs(direction.Axis(1)) + Math.Abs(direction.Axis(2));
            long u = (long)Floats.Round(direction.Axis(0) / sum * most);
            long v = (long)Floats.Round(direction.Axis(1) / sum * most);
            bool lower = direction.Axis(2) < 0;
            Value state = scratch.New(2);
            state.SetWord(0, lower ? Fold(u, v, most) : u);
            state.SetWord(1, lower ? Fold(v, u, most) : v);
            return state;
        }

        private static Value DequantizeNormal(long u, long v, long most, Scratch scratch)
        {
            long z = most - Math.Abs(u) - Math.Abs(v);
            return Vectors.Normalize(scratch.Vector(3, z < 0 ? Fold(u, v, most) : u, z < 0 ? Fold(v, u, most) : v, z), scratch);
        }

        private static Value QuantizeQuat(in Value direction, long most, Scratch scratch)
        {
            int largest = Vectors.Greatest(direction);
            double scale = direction.Axis(largest) * most * Math.Sqrt(2) / Vectors.Length(direction);
            Value state = scratch.New(4);
            for (int i = 0; i < 3; i++)
            {
                state.SetWord(i, Integers.Clamp((long)Floats.Round(direction.Axis(ComponentOf(i, largest)) * scale), -most, most));
            }
            state.SetWord(LargestWord, largest);
            return state;
        }

        private static Value DequantizeQuat(in Value state, long most, Scratch scratch)
        {
            long largest = state.Word(LargestWord);
            long fourth = LargestSquared(state, most);
            double length = Math.Sqrt(SmallestSquared(state) + fourth);
            Value plain = scratch.New(4);
            for (int i = 0; i < 3; i++) plain.SetAxis(ComponentOf(i, largest), state.Word(i) / length);
            plain.SetAxis((int)largest, Math.Sqrt(fourth) / length);
            return plain;
        }
    }
}
