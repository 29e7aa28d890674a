namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;
    using Row = Scratch.Row;

    /// <summary>What a client holds of an object that it shows ahead of the server, or has done lately. Times are in ticks.</summary>
    internal sealed class Prediction
    {
        /// <summary>Whether it is predicted by its own inputs.</summary>
        public bool Driven;

        /// <summary>Set if the object is a predicted spawn.</summary>
        public Guess Guess;

        /// <summary>How many blend times an offset takes to become too small to see.</summary>
        private const int BlendsEnd = 8;

        private readonly Replica replica;
        private readonly World world;
        private readonly FieldDef[] fields;
        private readonly ReplicaFields copy;

        /// <summary>By field: whether a handler has ever changed it.</summary>
        private readonly bool[] written;

        /// <summary>What the fields were predicted to be after each input since the last rewind. Those past the count are spare.</summary>
        private readonly List<(Entity Driver, long Number, Cell Values)> trail = new List<(Entity, long, Cell)>();
        private int trailCount;
        private bool active, edited;

        /// <summary>The fields of the copy. Smooth ones move to there from `before`, in the tick from `at` on.</summary>
        private Cell values, before;
        private double at;

        /// <summary>The tick of the newest state that inputs may have changed.</summary>
        private long movedTick;

        /// <summary>What was shown just before a replay, until the replay is settled.</summary>
        private Cell drawn;

        /// <summary>What is shown is shifted by the step between these two, less and less from `correctedAt` on.</summary>
        private Cell offsetFrom, offsetTo;
        private double correctedAt;

        /// <summary>The last teleport that the offset has taken in.</summary>
        private long teleportTick;

        public Prediction(Replica replica, World world)
        {
            this.replica = replica;
            this.world = world;
            fields = Entity.Layout.Own.Body.Fields;
            copy = replica.NewFields();
            written = new bool[fields.Length];
            teleportTick = Entity.TeleportTick;
        }

        /// <summary>The predicted fields, or null while it has none.</summary>
        public ReplicaFields Copy => active ? copy : null;

        private Entity Entity => replica.Workings;

        private double Now => world.Clock.Now.Server;

        private double BlendsPassed => world.Predictor.BlendTicks > 0 ? (Now - correctedAt) / world.Predictor.BlendTicks : BlendsEnd;

        public ReplicaFields Edit()
        {
            if (!active)
            {
                HoldDrawn();
                Restart();
            }
            edited = true;
            return copy;
        }

        /// <summary>Follows each handler.</summary>
        public void NoteInput(Input input)
        {
            if (!edited) return;
            edited = false;
            Value after = Entity.Store(copy);
            for (int i = 0; i < written.Length; i++) written[i] |= !after[i].Same(values.Value[i]);
            if (trailCount == 0 || at != input.At) before.Set(values.Value);
            at = input.At;
            values.Set(after);
            if (trailCount == trail.Count) trail.Add(default);
            Cell kept = trail[trailCount].Values;
            kept.Set(after);
            trail[trailCount++] = (input.Entity, input.Number, kept);
        }

        /// <summary>Throws the predicted copy away, before a replay.</summary>
        public void Rewind()
        {
            if (!active) return;
            HoldDrawn();
            CheckTrail();
            if (Entity.TeleportTick != teleportTick) before.Set(default);
            if (trailCount > 0) movedTick = Entity.Tick;
            trailCount = 0;
            active = false;

            // One that inputs have stopped moving waits for the shown time to catch up, or it would be drawn going back.
            if (Entity.Attached && ((Driven && Entity.IsDriven) || Now < at + 1 || world.Clock.ShownTick < movedTick)) Restart();
        }

        /// <summary>Notes what is shown now, so that <see cref="Settle"/> can keep it from jumping.</summary>
        public void HoldDrawn()
        {
            if (!drawn.Value.Exists) drawn.Set(Blended().Pack());
        }

        /// <summary>Follows new inputs and replays. It gives whether the object still needs the predictor.</summary>
        public bool Settle()
        {
            if (drawn.Value.Exists)
            {
                offsetFrom.Set(Unblended().Pack());
                offsetTo.Set(drawn.Value);
                drawn.Set(default);
                correctedAt = Now;
            }
            if (Entity.TeleportTick != teleportTick) offsetFrom.Set(default);
            teleportTick = Entity.TeleportTick;
            if (active || (Guess != null && world.Shown.Has(replica)) || BlendsPassed < BlendsEnd) return true;
            replica.Prediction = null;
            return false;
        }

        /// <summary>Gives the values to show.</summary>
        public Row Blended()
        {
            Row shown = Unblended();
            double share = world.Predictor.BlendTicks > 0 ? Math.Exp(-BlendsPassed) : 0;
            for (int i = 0; offsetFrom.Value.Exists && i < fields.Length; i++)
            {
                Value from = offsetFrom.Value[i];
                Value to = offsetTo.Value[i];
                bool moves = (fields[i].Smooth || fields[i].Simulate != null) && !Blending.Snaps(fields[i], from, to);
                if (moves) shown[i] = Blending.Shift(fields[i].Type, shown[i], from, to, share, world.Scratch);
            }
            return shown;
        }

        /// <summary>Gives the values that the object would be shown with, had it never been corrected.</summary>
        private Row Unblended()
        {
            if (!active) return Guess != null ? Entity.ValuesAhead(Guess.Origin + Now - Guess.At) : Entity.ShownValues();
            Row shown = world.Scratch.Unpack(values.Value);
            for (int i = 0; before.Value.Exists && Now - at < 1 && i < fields.Length; i++)
            {
                if (fields[i].Smooth) shown[i] = Blending.Smooth(fields[i], before.Value[i], shown[i], Now - at, world.Scratch);
            }
            return shown;
        }

        private void Restart()
        {
            active = true;
            values.Set(Entity.Published);
            for (int i = 0; i < fields.Length; i++) copy.Load(i, values.Value[i], world.Context);
        }

        /// <summary>Compares what has arrived with what was predicted after the last input that is now confirmed.</summary>
        private void CheckTrail()
        {
            for (int step = trailCount - 1; step >= 0 && Entity.Attached; step--)
            {
                (Entity driver, long number, Cell predicted) = trail[step];
                if (!driver.IsDriven || number != driver.ConfirmedInput) continue;
                for (int i = 0; i < fields.Length; i++)
                {
                    if (written[i] && Entity.IsDue(i, Entity.Newest)) world.Corrections.Check(Entity, fields[i], predicted.Value[i], Entity.Published[i]);
                }
                return;
            }
        }
    }
}
