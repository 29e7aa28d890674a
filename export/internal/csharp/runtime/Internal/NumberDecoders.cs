namespace Repwright.Internal
{
    using System;
    using System.IO;
    using System.Linq;
    using Row = Scratch.Row;

    /// <summary>Reads a type whose state is a few lanes, and whose change is its full value.</summary>
    internal class WholeDecoder : Decoder
    {
        public WholeDecoder(TypeDef type, Decoding decoding) : base(type, decoding)
        {
        }

        public override Value Read(BitReader reader, in Row past)
        {
            Lane[] lanes = Type.Lanes;
            Value state = Scratch.New(Type.DefaultState.Length);
            if (Type.Kind == Kind.Quat) state.SetWord(Numbers.LargestWord, (long)reader.ReadBits(2));
            for (int i = 0; i < lanes.Length; i++) state.SetWord(i, ReadWhole(reader, lanes[i]));
            return state;
        }

        protected static LaneRules[][] ModelsOf(TypeDef type, FittedEntry fitted)
        {
            return type.Lanes.Select((_, i) => DefaultModels.ForLane(type, i).With(fitted?.Lane(i, type.Lanes.Length)?.Words)).ToArray();
        }

        /// <summary>One lane of some states. With none, the type's default stands in.</summary>
        protected Series SeriesOf(in Row past, int lane, int level)
        {
            var series = new Series { Depth = past.Count };
            if (past.Count == 0) series.Baseline = Type.DefaultState.Word(lane);
            for (int i = 0; i < past.Count; i++) series.Set(i, past[i].Word(lane) >> level);
            return series;
        }

        protected long ReadWhole(BitReader reader, Lane lane)
        {
            long word = lane.Read(reader);
            Check.That(!Type.IsIeee || Floats.IsFinite(Floats.FromPattern(word, Type.Bits)), "a float is not finite");
            return word;
        }

        /// <summary>Finishes a change whose start has been read.</summary>
        protected long Finish(BitReader reader, Lane lane, LaneChange change, long value)
        {
            Check.That(change != LaneChange.Switch, "a number switches where it cannot");
            return change == LaneChange.Whole ? ReadWhole(reader, lane) : lane.Checked(value << Pace.Level);
        }
    }

    /// <summary>Reads changes lane by lane.</summary>
    internal sealed class LanesDecoder : WholeDecoder
    {
        private readonly LaneRules[][] models;

        public LanesDecoder(TypeDef type, FittedEntry fitted, Decoding decoding) : base(type, decoding) => models = ModelsOf(type, fitted);

        public override Value Read(BitReader reader, in Row past) => past.Count == 0 ? base.Read(reader, past) : ReadChange(reader, past);

        public override Value ReadFresh(BitReader reader) => ReadChange(reader, default);

        private Value ReadChange(BitReader reader, in Row past)
        {
            Value state = Scratch.New(models.Length);
            int level = Pace.Level;
            for (int i = 0, sibling = 0; i < models.Length; i++)
            {
                Lane lane = Type.Lanes[i];
                int unusedBits = lane.UnusedBits > 0 ? lane.UnusedBits + level : 0;
                var motion = new LaneMotion(SeriesOf(past, i, level), Pace, unusedBits, sibling);
                LaneChange change = LaneRules.Read(reader, models[i], motion, out long value);
                value = Finish(reader, lane, change, value);
                state.SetWord(i, value);
                sibling = motion.Surprise(value >> level, unusedBits);
            }
            return state;
        }
    }

    /// <summary>Predicts an IEEE float as a step of a grid while it lies on one, and otherwise as its bit pattern.</summary>
    internal sealed class FloatDecoder : WholeDecoder
    {
        /// <summary>The farthest from zero that a float counts as on its grid.</summary>
        private const long MostSteps = 1L << 40;

        private readonly (Grid Grid, LaneRules[] Steps, LaneRules[] Patterns)[] views;

        /// <summary>The model for the steps of a level. It is never fitted.</summary>
        private readonly LaneRules[] coarseSteps;
        private readonly long signBit;

        public FloatDecoder(TypeDef type, FittedEntry fitted, Decoding decoding) : base(type, decoding)
        {
            signBit = 1L << (type.Bits - 1);
            coarseSteps = DefaultModels.ForSteps(type);
            views = new (Grid, LaneRules[], LaneRules[])[type.Lanes.Length];
            for (int i = 0; i < views.Length; i++)
            {
                FittedLane lane = fitted?.Lane(i, views.Length) ?? new FittedLane();
                views[i] = (new Grid(lane.Spacing), coarseSteps.With(lane.Steps), DefaultModels.ForPatterns(type).With(lane.Words));
            }
        }

        public override Value Read(BitReader reader, in Row past) => past.Count == 0 ? base.Read(reader, past) : ReadChange(reader, past);

        public override Value ReadFresh(BitReader reader) => ReadChange(reader, default);

        private Value ReadChange(BitReader reader, in Row past)
        {
            Value state = Scratch.New(views.Length);
            for (int i = 0; i < views.Length; i++) state.SetWord(i, ReadLane(reader, i, SeriesOf(past, i, 0)));
            return state;
        }

        private long ReadLane(BitReader reader, int lane, in Series words)
        {
            bool coarse = Pace.Level > 0;
            Grid grid = coarse ? new Grid(Grain.FloatStep(Pace.Level)) : views[lane].Grid;
            bool onGrid = coarse || Floats.ToPattern(grid.ValueOf(View(words.Baseline, grid, true)), Type.Bits) == words.Baseline;
            for (int attempts = coarse ? 1 : 2; attempts > 0; attempts--, onGrid = !onGrid)
            {
                Series series = words;
                series.Baseline = View(words.Baseline, grid, onGrid);
                series.Prior = View(words.Prior, grid, onGrid);
                series.Third = View(words.Third, grid, onGrid);
                series.Fourth = View(words.Fourth, grid, onGrid);
                LaneRules[] model = coarse ? coarseSteps : onGrid ? views[lane].Steps : views[lane].Patterns;
                LaneChange change = LaneRules.Read(reader, model, new LaneMotion(series, Pace, 0, 0), out long value);
                if (change == LaneChange.Whole) return ReadWhole(reader, Type.Lanes[lane]);
                if (change == LaneChange.Value) return WordOf(value, grid, onGrid);
            }
            throw new InvalidDataException("a number switches where it cannot");
        }

        /// <summary>Gives the nearest step of the grid; or the pattern, signed so that it is in the same order as the floats.</summary>
        private long View(long word, Grid grid, bool onGrid)
        {
            if (!onGrid) return (word & signBit) != 0 ? -(word & ~signBit) : word;
            return (long)Floats.Clamp(Math.Floor((Floats.FromPattern(word, Type.Bits) / grid.Spacing) + 0.5), -MostSteps, MostSteps);
        }

        private long WordOf(long value, Grid grid, bool onGrid)
        {
            long size = Integers.Abs(value);
            Check.That(onGrid ? (ulong)size <= MostSteps : (ulong)size < (ulong)signBit, "a float is out of range");
            long word = onGrid ? Floats.ToPattern(grid.ValueOf(value), Type.Bits) : size | (value < 0 ? signBit : 0);
            Check.That(Floats.IsFinite(Floats.FromPattern(word, Type.Bits)), "a float is not finite");
            return word;
        }
    }

    /// <summary>Follows a quat's motion among all four components, so that a change stays cheap when another becomes the largest.</summary>
    internal sealed class QuatDecoder : WholeDecoder
    {
        /// <summary>Bounds a component that has been carried on.</summary>
        private const long MostAhead = 1 << 25;

        private readonly LaneRules[][] models;

        /// <summary>The four components of each state, and those of the baseline carried on by its last step.</summary>
        private readonly long[][] fours = { new long[4], new long[4], new long[4], new long[4] };
        private readonly long[] ahead = new long[4];

        /// <summary>About what brings `ahead` back to the baseline's length, as a share of it in 65536ths.</summary>
        private long shrink;

        public QuatDecoder(TypeDef type, FittedEntry fitted, Decoding decoding) : base(type, decoding) => models = ModelsOf(type, fitted);

        public override Value Read(BitReader reader, in Row past)
        {
            if (past.Count == 0) return base.Read(reader, past);
            int largest = Forecast(past);
            Value state = Scratch.New(4);
            for (int i = 0, sibling = 0; i < 3; i++)
            {
                LaneMotion motion = MotionOf(i, largest, past.Count, sibling);
                LaneChange change = LaneRules.Read(reader, models[i], motion, out long value);
                if (i == 0 && change == LaneChange.Switch)
                {
                    largest = (int)reader.ReadBits(2);
                    motion = MotionOf(i, largest, past.Count, sibling);
                    change = LaneRules.Read(reader, models[i], motion, out value);
                }
                value = Finish(reader, Type.Lanes[i], change, value);
                state.SetWord(i, value);
                sibling = motion.Surprise(value >> Pace.Level, 0);
            }
            state.SetWord(Numbers.LargestWord, largest);
            return state;
        }

        private static long Dot(long[] a, long[] b) => (a[0] * b[0]) + (a[1] * b[1]) + (a[2] * b[2]) + (a[3] * b[3]);

        /// <summary>Works out the motion, and gives the component that is expected to be the largest.</summary>
        private int Forecast(in Row past)
        {
            for (int depth = 0; depth < past.Count; depth++)
            {
                Value state = past[depth];
                long[] four = fours[depth];
                long own = state.Word(Numbers.LargestWord);
                for (int i = 0; i < 3; i++) four[Numbers.ComponentOf(i, own)] = state.Word(i);
                four[own] = (long)Math.Sqrt(Numbers.LargestSquared(state, Type.Lanes[0].High));
                for (int c = 0; c < 4; c++) four[c] >>= Pace.Level;
                bool opposite = depth > 0 && Dot(four, fours[depth - 1]) < 0; // q and -q are one rotation
                for (int c = 0; c < 4 && opposite; c++) four[c] = -four[c];
            }
            int largest = 0;
            for (int c = 0; c < 4; c++)
            {
                long step = past.Count > 1 ? (fours[0][c] - fours[1][c]) * Pace.Scales[0] / 256 : 0;
                ahead[c] = Integers.Clamp(fours[0][c] + step, -MostAhead, MostAhead);
                if (Math.Abs(ahead[c]) > Math.Abs(ahead[largest])) largest = c;
            }
            int spareBits = Math.Max(0, (2 * Type.Bits) - 30);
            long before = Dot(fours[0], fours[0]) >> spareBits;
            long after = Dot(ahead, ahead) >> spareBits;
            shrink = (before - after) * 65536 / Math.Max(before + after, 1);
            return largest;
        }

        private LaneMotion MotionOf(int lane, int largest, int depth, int sibling)
        {
            int component = Numbers.ComponentOf(lane, largest);
            int sign = ahead[largest] < 0 ? -1 : 1;
            var series = new Series { Depth = depth };
            for (int i = 0; i < depth; i++) series.Set(i, sign * fours[i][component]);
            return new LaneMotion(series, Pace, 0, sibling) { Correction = sign * ahead[component] * shrink / 256 };
        }
    }
}
