namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;
    using Row = Scratch.Row;

    /// <summary>The workings of an object: its states, and the values that the game is given.</summary>
    internal sealed class Entity
    {
        public readonly World World;
        public readonly ClassLayout Layout;
        public readonly ulong Id;

        /// <summary>Null if the client has no class for it.</summary>
        public Replica Replica;
        public int Slot;
        public long SpawnSeq, SpawnTick;
        public Snapshot Newest;
        public Role Role;

        /// <summary>Of the newest state, or of the estimates if they have moved on since.</summary>
        public long Tick;

        /// <summary>Whether the server still replicates it.</summary>
        public bool Attached = true;

        /// <summary>Whether the game has been told of its spawn; and whether the shown time has reached its removal.</summary>
        public bool Announced, RemovalShown;

        /// <summary>Whether an object that it refers to has come or gone, and its values do not say so yet.</summary>
        public bool Stale;
        public List<ulong> HeldIds;

        /// <summary>Whether it is among the objects whose estimates each packet moves on.</summary>
        public bool Drifting;

        /// <summary>The last attempt to read a packet that named it.</summary>
        public long LastAttempt;

        /// <summary>On the timeline.</summary>
        public long LastEventTick;

        /// <summary>The tick of the first state after its last teleport, or -1.</summary>
        public long TeleportTick = -1;

        /// <summary>Null until the client makes an input on it.</summary>
        public InputLog InputLog;

        /// <summary>The server's fields as plain values, with the ids of references as they came. Those that were never due do not exist.</summary>
        private Cell received;

        /// <summary>The client's fields as the game has them, and as it had them before.</summary>
        private Cell published, previous;
        private Motion motion;

        /// <summary>By the place of each of the server's fields with `accuracy`. It is null if there are none.</summary>
        private Line[] lines;

        /// <summary>What the shown fields were last loaded from, and in which state of the world.</summary>
        private Cell shown;
        private long shownVersion = -1;
        private ReplicaFields shownFields, oldFields;

        public Entity(World world, ClassLayout layout, ulong id)
        {
            World = world;
            Layout = layout;
            Id = id;
        }

        public Value Published => published.Value;

        /// <summary>Whether it takes this client's inputs.</summary>
        public bool IsDriven => Attached && Newest.Owned;

        /// <summary>The number of the last input that the server is known to have run on it.</summary>
        public long ConfirmedInput
        {
            get
            {
                Value number = received.Value[Layout.Server.InputField];
                return number.Exists ? Integers.Clamp(number.Int, 0, 1L << 52) : 0;
            }
        }

        /// <summary>Whether it may be shown other than as it was received. After a removal, that is the game's affair.</summary>
        private bool Moves => motion != null && (World.Timeline != null ? !RemovalShown : Attached);

        /// <summary>Gives it its first state and its Replica. <see cref="Publish"/> follows.</summary>
        public void Enter(Snapshot first)
        {
            Newest = first;
            first.Previous = null;
            if (Layout.Own == null) return;
            Replica = World.Schema.NewReplica[Layout.Own.Index](Id);
            Replica.Workings = this;
            bool moves = World.Timeline != null || Array.Exists(Layout.Own.Body.Fields, field => field.Smooth || field.Simulate != null);
            motion = moves ? new Motion(this, World) : null;
        }

        /// <summary>Adds a snapshot, and drops those that can no longer be baselines now that the server knows of that packet.</summary>
        public void Keep(Snapshot snapshot, long knownSeq)
        {
            Snapshot oldest = Newest.Through(knownSeq);
            for (int i = 1; i < Snapshot.MostBaselines; i++) oldest = oldest?.Previous;
            oldest?.ReleaseOlder(Layout.Snapshots);
            if (snapshot.TeleportTick > Newest.Tick) TeleportTick = snapshot.Tick;
            snapshot.Previous = Newest;
            Newest = snapshot;
        }

        /// <summary>Whether a snapshot carries one of the client's fields.</summary>
        public bool IsDue(int field, Snapshot snapshot)
        {
            int source = Layout.Fields.Sources[field];
            return source >= 0 && snapshot.States.Value[source].Exists;
        }

        /// <summary>Takes in the newest snapshot, which came in a packet of that tick.</summary>
        public void Receive(long packetTick)
        {
            using Scratch.Scope scope = World.Scratch.Open();
            TypeDef body = Layout.Server.Body;
            Row values = received.Value.Exists ? World.Scratch.Unpack(received.Value) : World.Scratch.NewRow(body.Fields.Length);
            Value states = Newest.States.Value;
            Value before = Newest.Previous?.States.Value ?? default;
            foreach (int i in body.Sent)
            {
                Value state = states[i];
                if (body.Fields[i].Estimated) TakeLine(i, state);
                else if (state.Exists && !(before.Exists && state.Same(before[i]))) values[i] = States.Dequantize(body.Fields[i].Type, state, World.Scratch);
            }
            received.Set(values.Pack());
            Role = Newest.Autonomous ? Role.Autonomous : Role.Simulated;
            Tick = Newest.Tick;
            if (lines != null) Estimate(packetTick);
        }

        /// <summary>Sets the fields with `accuracy` as of a tick. <see cref="Publish"/> follows.</summary>
        public void Estimate(long tick)
        {
            using Scratch.Scope scope = World.Scratch.Open();
            Tick = Math.Max(Tick, tick);
            Row values = World.Scratch.Unpack(received.Value);
            for (int i = 0; i < lines.Length; i++)
            {
                if (lines[i]?.Held == true) values[i] = lines[i].At(Tick);
            }
            received.Set(values.Pack());
        }

        /// <summary>Whether an estimate, or what is drawn of it, may be different on a later tick.</summary>
        public bool EstimatesChangeLater()
        {
            for (int i = 0; Attached && i < lines?.Length; i++)
            {
                if (lines[i]?.ChangesAfter(Tick) == true) return true;
            }
            return false;
        }

        /// <summary>
        /// Brings the game's fields up to date, and adds the places of those that changed or became due. With no list, only
        /// estimates have moved, and the game is not told.
        /// </summary>
        public void Publish(bool newState, List<int> changed)
        {
            using Scratch.Scope scope = World.Scratch.Open();
            Value known = ServerValues();
            Value values = ToOwn(known);
            bool drawnAsKnown = lines == null && !(World.Timeline != null && Layout.Server.Body.Refers);
            motion?.Record(drawnAsKnown ? values : ToOwn(ValuesToDraw(known)));

            Snapshot before = newState && Newest.Previous?.DueStamp != Newest.DueStamp ? Newest.Previous : null;
            Value old = Published;
            for (int i = 0; i < values.Count; i++)
            {
                bool differs = !old.Exists || !values[i].Same(old[i]);
                if (differs) Replica.Received.Load(i, values[i], World.Context);
                if (differs || (before != null && IsDue(i, Newest) && !IsDue(i, before))) changed?.Add(i);
            }
            if (changed != null) (previous, published) = (published, previous);
            published.Set(values);
        }

        /// <summary>Raises the events of a field with `notify`, if the last <see cref="Publish"/> changed it.</summary>
        public void Notify(int field)
        {
            if (!Published[field].Same(previous.Value[field])) Notify(field, previous.Value[field], allItemsNew: false);
        }

        public void Notify(int field, in Value old, bool allItemsNew)
        {
            oldFields ??= Replica.NewFields();
            using (World.Scratch.Open())
            {
                oldFields.Load(field, old, World.RecentContext);
                TypeDef type = Layout.Own.Body.Fields[field].Type;
                Value oldItems = allItemsNew ? World.Scratch.NewRow(0).Pack() : old;
                Replica.RaiseChanged(field, oldFields, new ItemDiff.Pending(World.ItemDiff, type.Like ?? type, oldItems, Published[field]));
            }
        }

        public void RaiseInput(Input input, bool replayed) => Replica.RaiseCall(input.OwnPlace, input.Arguments.Value, World.Context, 0, replayed);

        /// <summary>Gives a game's fields as plain values.</summary>
        public Value Store(ReplicaFields fields)
        {
            Row values = World.Scratch.NewRow(Layout.Own.Body.Fields.Length);
            for (int i = 0; i < values.Count; i++) values[i] = fields.Store(i, World.Context);
            return values.Pack();
        }

        /// <summary>Gives a predicted spawn its fields, as of tick 0.</summary>
        public void Pretend(ReplicaFields fields)
        {
            published.Set(Store(fields));
            motion?.Record(Published);
            Adopt(Replica);
        }

        /// <summary>Makes a Replica this object's, with its fields.</summary>
        public void Adopt(Replica replica)
        {
            Replica = replica;
            replica.Workings = this;
            replica.Id = Id;
            for (int i = 0; i < Published.Count; i++) replica.Received.Load(i, Published[i], World.Context);
        }

        /// <summary>Gives the fields as they are to be drawn.</summary>
        public ReplicaFields Show()
        {
            if (!Moves && Replica.Prediction == null) return Replica.Received;
            if (shownVersion == World.Version) return shownFields;
            shownVersion = World.Version;
            shownFields ??= Replica.NewFields();
            using (World.Scratch.Open())
            {
                Row values = Replica.Prediction?.Blended() ?? ShownValues();
                FieldDef[] fields = Layout.Own.Body.Fields;
                for (int i = 0; i < fields.Length; i++)
                {
                    bool stays = shown.Value.Exists && !fields[i].Type.Refers && values[i].Same(shown.Value[i]);
                    if (!stays) shownFields.Load(i, values[i], World.Timeline != null ? World.ShownContext : World.Context);
                }
                shown.Set(values.Pack());
            }
            return shownFields;
        }

        /// <summary>Gives the values to draw, with no prediction.</summary>
        public Row ShownValues()
        {
            Row values = World.Scratch.Unpack(Published);
            if (Moves) motion.Show(values);
            return values;
        }

        /// <summary>Gives the newest values, with the `simulate` fields run to a time in ticks.</summary>
        public Row ValuesAhead(double at)
        {
            Row values = World.Scratch.Unpack(Published);
            motion?.ShowAhead(at, values);
            return values;
        }

        /// <summary>Gives back its older snapshots, once the server has stopped replicating it.</summary>
        public void Detach()
        {
            Attached = false;
            Stale = false;
            Newest.ReleaseOlder(Layout.Snapshots);
        }

        public void ShowRemoval()
        {
            RemovalShown = true;
            motion?.Release();
        }

        /// <summary>A field that is no longer due stays where it had got to.</summary>
        private void TakeLine(int field, in Value state)
        {
            TypeDef type = Layout.Server.Body.Fields[field].Type;
            lines ??= new Line[Newest.Grains.Length];
            lines[field] ??= new Line(type, World.Scratch);
            if (state.Exists) lines[field].Take(States.Dequantize(type, state, World.Scratch), Newest.Grains[field], Newest.Tick);
            else lines[field].Held = false;
        }

        /// <summary>Gives all the server's fields, with references resolved and `derive` worked out.</summary>
        private Value ServerValues()
        {
            TypeDef body = Layout.Server.Body;
            if (!body.Refers && received.Value.IsFull) return received.Value;
            Row values = World.Scratch.Unpack(received.Value);
            for (int i = 0; i < values.Count; i++)
            {
                if (!values[i].Exists) values[i] = body.Fields[i].Resting;
            }
            if (body.Refers) World.References.Follow(this, values);
            foreach (int i in body.Computed)
            {
                if (body.Fields[i].Derive != null) values[i] = States.Compute(body.Fields[i], body.Fields[i].Derive, values, World.Scratch);
            }
            return values.Pack();
        }

        /// <summary>Blends the corrections of estimates. On a timeline it leaves references as they came, to be resolved when shown.</summary>
        private Value ValuesToDraw(in Value known)
        {
            Row values = World.Scratch.Unpack(known);
            foreach (int i in Layout.Server.Body.Sent)
            {
                if (lines?[i]?.Held == true) values[i] = lines[i].Drawn(Tick);
                else if (World.Timeline != null && received.Value[i].Exists) values[i] = received.Value[i];
            }
            return values.Pack();
        }

        /// <summary>A field that has never been due keeps the client's own default.</summary>
        private Value ToOwn(in Value serverValues)
        {
            if (Layout.Fields.ChangesNothing) return serverValues;
            Row values = World.Scratch.Unpack(serverValues);
            foreach (int i in Layout.Server.Body.Sent)
            {
                if (!received.Value[i].Exists) values[i] = default;
            }
            return Layout.Fields.Convert(values.Pack());
        }
    }
}
