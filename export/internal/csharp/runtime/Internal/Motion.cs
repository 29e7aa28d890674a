namespace Repwright.Internal
{
    using System;
    using Row = Scratch.Row;

    /// <summary>An object's fields as of a tick.</summary>
    internal sealed class Sample
    {
        public long Tick;

        /// <summary>When smoothed fields start to move towards the next sample.</summary>
        public double Leaves;

        /// <summary>Whether the object's role was simulated.</summary>
        public bool Simulated;

        /// <summary>Whether the object teleported since the sample before.</summary>
        public bool Teleported;
        public Cell Values;
    }

    /// <summary>Works out what is shown of an object between its updates: `smooth`, `simulate`, and on a timeline every field.</summary>
    internal sealed class Motion
    {
        /// <summary>The most states that wait to be shown, should the shown time fall far behind.</summary>
        private const int MostSamples = 256;

        /// <summary>The most ticks that an object is simulated for in one go.</summary>
        private const int MostSteps = 1 << 16;

        private readonly Entity entity;
        private readonly World world;
        private readonly TypeDef body;
        private readonly bool simulates;

        /// <summary>Oldest first, from the last one that the shown time has reached.</summary>
        private readonly Deque<Sample> samples = new Deque<Sample>();

        /// <summary>The ticks between the last two.</summary>
        private long gap;

        /// <summary>How far `simulate` has been run, and from the sample of which tick. That is -1 until it has.</summary>
        private Cell reached;
        private long reachedTick, originTick = -1;

        public Motion(Entity entity, World world)
        {
            this.entity = entity;
            this.world = world;
            body = entity.Layout.Own.Body;
            simulates = Array.Exists(body.Fields, field => field.Simulate != null);
        }

        /// <summary>Takes the fields as they are at the object's tick.</summary>
        public void Record(Value values)
        {
            Snapshot newest = entity.Newest;
            ForgetPast();
            Sample last = samples.Count > 0 ? samples.Last : null;
            if (simulates && last != null && last.Simulated && !newest.Autonomous && entity.Attached) values = CarryOn(last, entity.Tick, values);
            if (last?.Tick != entity.Tick)
            {
                if (last != null) Leave(last, entity.Tick, values);
                samples.Push(entity.Layout.Samples.Take());
                samples.Last.Teleported = entity.TeleportTick == entity.Tick;
            }
            Sample next = samples.Last;
            next.Leaves = next.Tick = entity.Tick;
            next.Simulated = !newest.Autonomous;
            next.Values.Set(values);
            originTick = -1;
        }

        /// <summary>Replaces each field that may be shown other than as it was received.</summary>
        public void Show(Row values)
        {
            ForgetPast();
            Sample from = samples[0];
            Sample to = samples.Count > 1 && !samples[1].Teleported ? samples[1] : null;
            double share = to == null ? 0 : (world.Clock.Now.Shown - from.Leaves) / (to.Tick - from.Leaves);
            for (int i = 0; i < values.Count; i++)
            {
                FieldDef field = body.Fields[i];
                if (field.Smooth || world.Timeline != null) values[i] = from.Values.Value[i];
                if (field.Smooth && share > 0) values[i] = Blending.Smooth(field, values[i], to.Values.Value[i], share, world.Scratch);
            }
            if (world.Timeline != null) ShowSimulated(from, world.Clock.Now.Delayed, values);
            else ShowAhead(world.Clock.Now.Server, values);
        }

        /// <summary>Runs the `simulate` fields from the newest state to a time.</summary>
        public void ShowAhead(double at, Row values) => ShowSimulated(samples.Last, at, values);

        /// <summary>Gives back all but the newest sample.</summary>
        public void Release()
        {
            while (samples.Count > 1) entity.Layout.Samples.Return(samples.Pop());
        }

        /// <summary>Sets the `simulate` fields to what they come to at a time, which may lie between two ticks.</summary>
        private void ShowSimulated(Sample origin, double at, Row values)
        {
            if (!simulates || !origin.Simulated) return;
            Value before = Run(origin, Math.Max(Clock.WholeTick(at), origin.Tick));
            Value after = at > reachedTick ? Step(before) : before;
            for (int i = 0; i < values.Count; i++)
            {
                FieldDef field = body.Fields[i];
                if (field.Simulate != null) values[i] = Blending.Between(field.Type, before[i], after[i], Math.Min(at - reachedTick, 1), world.Scratch);
            }
        }

        /// <summary>A simulated field that is no longer sent carries on from where it has come to.</summary>
        private Value CarryOn(Sample last, long tick, in Value received)
        {
            Row values = world.Scratch.Unpack(received);
            for (int i = 0; i < values.Count; i++)
            {
                FieldDef field = body.Fields[i];
                if (field.Simulate != null && field.Sent && !entity.IsDue(i, entity.Newest)) values[i] = Run(last, tick)[i];
            }
            return values.Pack();
        }

        private void Leave(Sample last, long tick, in Value values)
        {
            // A value that has been shown at rest sets off from now, and does not jump to where it would have been.
            last.Leaves = Math.Max(last.Leaves, Math.Min(world.Clock.Now.Shown, tick - 1));
            for (int i = 0; world.Timeline != null && i < body.Fields.Length; i++)
            {
                if (!body.Fields[i].Smooth || last.Values.Value[i].Same(values[i])) continue;

                // One long gap may be a rest or a loss. Two in a row are the object's rate.
                world.Timeline.NoteInterval(Math.Min(gap, tick - last.Tick));
                gap = tick - last.Tick;
                return;
            }
        }

        private void ForgetPast()
        {
            long shown = world.Clock.ShownTick;
            while (samples.Count > MostSamples || (samples.Count > 1 && samples[1].Tick <= shown)) entity.Layout.Samples.Return(samples.Pop());
        }

        /// <summary>Runs `simulate` from a sample up to a tick. The result is valid until the next call.</summary>
        private Value Run(Sample origin, long until)
        {
            if (originTick != origin.Tick || reachedTick > until)
            {
                reachedTick = originTick = origin.Tick;
                reached.Set(origin.Values.Value);
            }
            for (long end = Math.Min(until, reachedTick + MostSteps); reachedTick < end; reachedTick++)
            {
                using (world.Scratch.Open()) reached.Set(Step(reached.Value));
            }
            return reached.Value;
        }

        /// <summary>Every expression reads the values of the tick before.</summary>
        private Value Step(in Value values)
        {
            Scratch scratch = world.Scratch;
            Row next = scratch.Unpack(values);
            var before = new FormulaInput(scratch.Unpack(values), 1.0 / world.Clock.TickRate, entity.Id);
            for (int i = 0; i < next.Count; i++)
            {
                if (body.Fields[i].Simulate != null) next[i] = body.Fields[i].Simulate.Run(before, scratch);
            }
            foreach (int i in body.Computed)
            {
                FieldDef field = body.Fields[i];
                if (field.Simulate == null) next[i] = States.Compute(field, field.Derive, next, scratch);
            }
            return next.Pack();
        }
    }
}
