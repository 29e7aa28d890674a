namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>This part lets a packet take effect: all its states, then their events, then calls, then removals.</summary>
    internal sealed partial class World
    {
        private const int MostEarlyCalls = 1 << 16;

        /// <summary>What the game has yet to be told. Each entry has a range of <see cref="changedFields"/>.</summary>
        private readonly List<(Entity Entity, bool NewRole, int First, int End)> news = new List<(Entity, bool, int, int)>();
        private readonly List<int> changedFields = new List<int>();
        private readonly List<string> changedNames = new List<string>();
        private readonly List<Entity> stale = new List<Entity>(), drifting = new List<Entity>();

        /// <summary>Reliable calls to objects that have yet to arrive.</summary>
        private readonly Dictionary<ulong, List<IncomingCall>> earlyCalls = new Dictionary<ulong, List<IncomingCall>>();
        private readonly Pool<ShownEvent> shownEvents = new Pool<ShownEvent>(() => new ShownEvent());
        private int earlyCallCount;

        public void BeginFrame(double now)
        {
            Version++;
            Clock.Advance(now);
            Present.Compact();
            Shown.Compact();
            RefreshStale();
        }

        public void EndFrame(double now, bool anyPacket)
        {
            if (Timeline != null) AdvanceTimeline(now);
            if (anyPacket) Predictor.Replay();
        }

        /// <summary>Shows the events that have fallen due.</summary>
        private void AdvanceTimeline(double now)
        {
            bool ended = Ended;
            Timeline.Advance(now, ended);
            Version++;
            for (ShownEvent due = Timeline.TakeDue(ended); due != null; due = Timeline.TakeDue(ended)) Show(due);
        }

        public void Apply(PacketReader packet)
        {
            foreach ((Entity entity, Snapshot snapshot) in packet.States)
            {
                if (entity.Newest == null) Enter(entity, snapshot);
                else entity.Keep(snapshot, packet.Header.Base);
            }
            foreach ((Entity entity, _) in packet.States)
            {
                if (!MayBeGuessed(entity)) continue;
                TakeState(entity, packet.Header.Tick);
                Guard(arrived => arrived.World.Predictor.Match(arrived), entity);
            }
            foreach ((Entity entity, _) in packet.States)
            {
                if (!MayBeGuessed(entity)) TakeState(entity, packet.Header.Tick);
            }
            Predictor.FixOrigins();
            PublishStale();
            MoveEstimates(packet.Header.Tick);
            RefreshStale();
            foreach ((Entity entity, _) in packet.States)
            {
                if (earlyCallCount == 0 || !earlyCalls.Remove(entity.Id, out List<IncomingCall> calls)) continue;
                earlyCallCount -= calls.Count;
                foreach (IncomingCall call in calls) Run(call);
            }
            foreach (IncomingCall call in packet.ReliableCalls) Run(call);
            foreach (IncomingCall call in packet.UnreliableCalls) Run(call);
            foreach ((Entity entity, RemoveReason reason) in packet.Removals) Remove(entity, reason, packet.Header.Tick);
            RefreshStale();
            Check.That(earlyCallCount <= MostEarlyCalls, "too many calls are for objects that were never spawned");
        }

        /// <summary>Lets go of a torn-off object. References to it are null from the next frame on.</summary>
        public bool Forget(Entity entity)
        {
            if (entity == null || entity.Attached || EntityOf(entity.Id) != entity) return false;
            Drop(entity);
            if (entity.RemovalShown) Shown.Remove(entity.Replica);
            return true;
        }

        /// <summary>Such an object is published first, so that all references to it are to the Replica that it keeps.</summary>
        private bool MayBeGuessed(Entity entity) => Predictor.HasGuesses && !entity.Announced && entity.Replica != null && entity.Newest.Owned;

        private void Enter(Entity entity, Snapshot first)
        {
            while (slots.Count <= entity.Slot) slots.Add(null);
            slots[entity.Slot] = entities[entity.Id] = entity;
            entity.Enter(first);
            if (entity.Replica == null) return;
            Present.Add(entity.Replica);
            MarkHolders(entity.Id);
        }

        private void Drop(Entity entity)
        {
            entities.Remove(entity.Id);
            if (entity.Replica == null) return;
            Present.Remove(entity.Replica);
            departed[entity.Id] = entity.Replica;
            MarkHolders(entity.Id);
        }

        private void MarkHolders(ulong id)
        {
            HashSet<Entity> holders = References.HoldersOf(id);
            if (holders == null) return;
            foreach (Entity holder in holders)
            {
                if (!holder.Stale) stale.Add(holder);
                holder.Stale = true;
            }
        }

        private void TakeState(Entity entity, long packetTick)
        {
            if (entity.Replica == null) return;
            Role before = entity.Role;
            entity.Receive(packetTick);
            Publish(entity, true, entity.Role != before);
            if (entity.Drifting || !entity.EstimatesChangeLater()) return;
            entity.Drifting = true;
            drifting.Add(entity);
        }

        /// <summary>Brings up to a packet's tick the estimates of the objects that it did not update.</summary>
        private void MoveEstimates(long tick)
        {
            drifting.RemoveAll(entity => !(entity.Drifting = entity.EstimatesChangeLater()));
            foreach (Entity entity in drifting)
            {
                if (entity.Tick >= tick) continue;
                entity.Estimate(tick);
                entity.Publish(false, null);
            }
        }

        private void Publish(Entity entity, bool newState = false, bool newRole = false)
        {
            if (!newState && !entity.Stale) return;
            Version++;
            entity.Stale = false;
            int first = changedFields.Count;
            entity.Publish(newState, changedFields);
            news.Add((entity, newRole, first, changedFields.Count));
        }

        /// <summary>Resolves again the references to objects that have come or gone.</summary>
        private void PublishStale()
        {
            if (stale.Count > 1) stale.Sort((a, b) => a.Id.CompareTo(b.Id));
            foreach (Entity entity in stale) Publish(entity);
            stale.Clear();
        }

        /// <summary>Does that, and tells the game all its news.</summary>
        private void RefreshStale()
        {
            PublishStale();
            Tell();
            if (stale.Count == 0) departed.Clear();
        }

        /// <summary>Reports spawns first, then updates and roles, and then notifies.</summary>
        private void Tell()
        {
            for (int i = 0; i < news.Count; i++)
            {
                Entity entity = news[i].Entity;
                if (entity.Announced) continue;
                news[i] = (entity, false, 0, 0);
                entity.Announced = true;
                Present.Announce(entity.Replica);
                ShowAt(entity.SpawnTick, NewEvent(ShownKind.Spawn, entity));
            }
            foreach ((Entity entity, bool newRole, int first, int end) in news)
            {
                if (end > first && entity.Replica.HasUpdatedHandlers)
                {
                    changedNames.Clear();
                    for (int i = first; i < end; i++) changedNames.Add(entity.Layout.Own.Body.Fields[changedFields[i]].Name);
                    Guard(update => update.Replica.RaiseUpdated(update.Names), (entity.Replica, Names: changedNames));
                }
                if (newRole) Guard(replica => replica.RaiseRoleChanged(), entity.Replica);
            }
            foreach ((Entity entity, _, int first, int end) in news)
            {
                for (int i = first; i < end; i++)
                {
                    if (entity.Layout.Own.Body.Fields[changedFields[i]].Notify) Guard(change => change.Entity.Notify(change.Field), (Entity: entity, Field: changedFields[i]));
                }
            }
            news.Clear();
            changedFields.Clear();
        }

        /// <summary>Runs a call. A reliable one waits for its object.</summary>
        private void Run(IncomingCall call)
        {
            Entity entity = EntityOf(call.Id);
            if (entity == null && call.Reliable)
            {
                call.Arguments = call.Arguments.Clone();
                if (!earlyCalls.TryGetValue(call.Id, out List<IncomingCall> calls)) earlyCalls[call.Id] = calls = new List<IncomingCall>();
                calls.Add(call);
                earlyCallCount++;
            }
            else if (entity == null || !entity.Attached || entity.Layout != call.Layout)
            {
                CallsDropped++;
            }
            else
            {
                ShownEvent later = NewEvent(ShownKind.Call, entity);
                later.Call = call;
                later.Arguments.Set(References.Resolve(entity.Layout.Own.Calls[call.Place].Arguments, call.Arguments));
                Guard(made => made.Entity.Replica.RaiseCall(made.Call.Place, made.Arguments.Value, made.Entity.World.Context, made.Call.Tick, false), later);
                ShowAt(call.Tick, later);
            }
        }

        private void Remove(Entity entity, RemoveReason reason, long tick)
        {
            Publish(entity); // its last state shows the removals before its own
            Tell();
            slots[entity.Slot] = null;
            entity.Detach();
            References.Release(entity);
            if (reason == RemoveReason.TornOff && entity.Replica != null) entity.Role = Role.Authority;
            else Drop(entity);
            if (entity.Replica == null) return;
            ShownEvent later = NewEvent(ShownKind.Removal, entity);
            later.Reason = reason;
            Guard(removal => removal.Entity.Replica.RaiseRemoved(removal.Reason, false), later);
            ShowAt(Math.Max(tick, entity.LastEventTick), later);
        }

        private ShownEvent NewEvent(ShownKind kind, Entity entity)
        {
            ShownEvent made = shownEvents.Take();
            made.Kind = kind;
            made.Entity = entity;
            return made;
        }

        /// <summary>Shows an event when the shown time reaches a tick, and never before its object. With no timeline, or for a predicted spawn, that is now.</summary>
        private void ShowAt(long tick, ShownEvent later)
        {
            later.Tick = Math.Max(tick, later.Entity.SpawnTick);
            later.Entity.LastEventTick = Math.Max(later.Entity.LastEventTick, later.Tick);
            if (Timeline == null || later.Entity.Replica.Prediction?.Guess != null) Show(later);
            else Timeline.Add(later);
        }

        private void Show(ShownEvent due)
        {
            Version++;
            Entity entity = due.Entity;
            switch (due.Kind)
            {
                case ShownKind.Spawn:
                    if (Shown.Add(entity.Replica)) Shown.Announce(entity.Replica);
                    break;
                case ShownKind.Call:
                    Guard(made => made.Entity.Replica.RaiseCall(made.Call.Place, made.Arguments.Value, made.Entity.World.RecentContext, made.Call.Tick, true), due);
                    break;
                default:
                    entity.ShowRemoval();
                    if (!Present.Has(entity.Replica)) Shown.Remove(entity.Replica);
                    Guard(removal => removal.Entity.Replica.RaiseRemoved(removal.Reason, true), due);
                    break;
            }
            due.Entity = null;
            shownEvents.Return(due);
        }
    }
}
