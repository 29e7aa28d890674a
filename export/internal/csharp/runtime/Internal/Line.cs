namespace Repwright.Internal
{
    using System;

    /// <summary>How finely a field with `accuracy` is sent, and whether the client carries it on.</summary>
    internal struct Grain
    {
        public int Level;
        public bool Moves;

        private const int LevelOrder = 1;
        private const int MostFloatLevel = 63, MostGridLevel = 24;

        public static Grain Read(BitReader reader, TypeDef type)
        {
            int most = type.IsIeee ? MostFloatLevel : type.Bits == 0 ? MostGridLevel : Math.Min(MostGridLevel, type.Lanes[0].Width - 1);
            return new Grain { Moves = reader.ReadBool(), Level = reader.ReadGolomb(LevelOrder, most) };
        }

        /// <summary>The spacing of an IEEE float's values at a level.</summary>
        public static double FloatStep(int level) => BitConverter.Int64BitsToDouble((long)(1023 + level - 32) << 52);

        /// <summary>The spacing of a type's values at this level.</summary>
        public readonly double StepOf(TypeDef type)
        {
            if (type.IsIeee) return FloatStep(Level);
            return type.IsDirection ? (double)(1L << Level) / type.Lanes[0].High : type.Grid.Spacing * (1L << Level);
        }
    }

    /// <summary>Carries a field with `accuracy` on from its last update. The server does the same arithmetic, so keep its order.</summary>
    internal sealed class Line
    {
        /// <summary>Whether the field was due in the last update.</summary>
        public bool Held;

        /// <summary>How many ticks a correction is spread over, in what is drawn.</summary>
        private const int BlendTicks = 4;

        /// <summary>The largest correction that is blended, in steps on each axis. What is beyond it is a real change of course.</summary>
        private const int BlendSteps = 4;

        private readonly TypeDef type;
        private readonly Scratch scratch;

        /// <summary>The update's value; the change in a tick; and the way to where the line before this one had got.</summary>
        private readonly Value anchor, velocity, offset;
        private long tick;

        public Line(TypeDef type, Scratch scratch)
        {
            this.type = type;
            this.scratch = scratch;
            anchor = scratch.Zeros(type.Axes).Clone();
            velocity = anchor.Clone();
            offset = anchor.Clone();
        }

        /// <summary>Starts the line that follows an update.</summary>
        public void Take(in Value value, Grain grain, long updateTick)
        {
            bool blends = Held && (!IsZero(velocity) || grain.Moves || grain.Level > 0);
            Value reached = At(updateTick);
            double most = BlendSteps * grain.StepOf(type);
            for (int i = 0; i < anchor.Length; i++)
            {
                double step = Step(anchor, value, i);
                velocity.SetAxis(i, Held && grain.Moves && Floats.IsFinite(step) ? step / (updateTick - tick) : 0);
                offset.SetAxis(i, blends ? -Floats.Clamp(Step(reached, value, i), -most, most) : 0);
            }
            value.CopyTo(anchor, 0);
            tick = updateTick;
            Held = true;
        }

        /// <summary>Gives the estimate for a tick that is not before the update's.</summary>
        public Value At(long now) => now == tick ? anchor : Moved(anchor, velocity, now - tick);

        /// <summary>Gives the estimate with the last correction blended in.</summary>
        public Value Drawn(long now)
        {
            long left = BlendTicks - 1 - (now - tick);
            return left <= 0 ? At(now) : Moved(At(now), offset, (double)left / BlendTicks);
        }

        /// <summary>Whether the estimate or what is drawn may be different on a later tick.</summary>
        public bool ChangesAfter(long now) => Held && (!IsZero(velocity) || (!IsZero(offset) && now - tick < BlendTicks - 1));

        private static bool IsZero(in Value vector) => vector.Axis(Vectors.Greatest(vector)) == 0;

        /// <summary>The way from a to b along an axis: the short way round for an angle or a quat.</summary>
        private double Step(in Value a, in Value b, int axis)
        {
            double step = b.Axis(axis) - (type.Kind == Kind.Quat && Vectors.Dot(a, b) < 0 ? -a.Axis(axis) : a.Axis(axis));
            return type.IsDegrees ? step - (360 * Math.Floor((step / 360) + 0.5)) : step;
        }

        /// <summary>Moves a value, and brings it back onto the circle, to length 1, or into its range.</summary>
        private Value Moved(in Value start, in Value by, double times)
        {
            if (IsZero(by)) return start;
            Value moved = scratch.New(start.Length);
            for (int i = 0; i < moved.Length; i++)
            {
                double x = start.Axis(i) + (by.Axis(i) * times);
                if (type.IsDegrees) x -= 360 * Math.Floor(x / 360);
                else if (type.Ranges.Length > 0) x = Floats.Clamp(x, type.Grid.ValueOf(type.Lanes[i].Low), type.Grid.ValueOf(type.Lanes[i].High));
                moved.SetAxis(i, Floats.Clamp(x, double.MinValue, double.MaxValue));
            }
            if (!type.IsDirection) return moved;
            double length = Vectors.Length(moved);
            return length > 0 && Floats.IsFinite(length) ? Vectors.Divide(moved, length, scratch) : start;
        }
    }
}
