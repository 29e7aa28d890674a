namespace Repwright.Internal
{
    using System;
    using Row = Scratch.Row;

    /// <summary>An object's state as the server sent it. The server may code a later one against it.</summary>
    internal sealed class Snapshot
    {
        /// <summary>The most states that an update is coded against.</summary>
        public const int MostBaselines = 4;

        /// <summary>The number of the packet that brought it.</summary>
        public long Seq;
        public long Tick;

        /// <summary>The tick on which the server says that the object teleported, or -1.</summary>
        public long TeleportTick;
        public bool Owned, Autonomous;

        /// <summary>A container with an item for each of the server's fields. Only those that are due exist.</summary>
        public Cell States;

        /// <summary>By the place of each of the server's fields. It is null in a class with no `accuracy`.</summary>
        public Grain[] Grains;

        /// <summary>The object's snapshot before it, for as long as a packet may need that.</summary>
        public Snapshot Previous;

        /// <summary>Two snapshots with the same one are due alike. It spares comparing them.</summary>
        public long DueStamp;

        /// <summary>Gives the newest snapshot, from this one back, that came in a packet up to that number; or null.</summary>
        public Snapshot Through(long seq)
        {
            Snapshot found = this;
            while (found != null && found.Seq > seq) found = found.Previous;
            return found;
        }

        public bool IsDueLike(Snapshot other)
        {
            if (DueStamp == other.DueStamp) return true;
            Value own = States.Value;
            bool alike = Owned == other.Owned && Autonomous == other.Autonomous;
            for (int i = 0; alike && i < own.Count; i++) alike = own[i].Exists == other.States.Value[i].Exists;
            return alike;
        }

        /// <summary>Gives back the snapshots before this one.</summary>
        public void ReleaseOlder(Pool<Snapshot> pool)
        {
            for (Snapshot older = Previous; older != null; older = older.Previous) pool.Return(older);
            Previous = null;
        }
    }

    /// <summary>Reads the states of one class's objects.</summary>
    internal sealed class SnapshotReader
    {
        /// <summary>The most ticks between two states that an update is coded against.</summary>
        private const int MostTicksApart = 32;

        /// <summary>How many ticks older than the baseline the states before the prior may be.</summary>
        private const int OlderReach = 16;

        /// <summary>In place of a restated update's count of baselines.</summary>
        private const int TeleportEscape = 7;

        private readonly FieldDef[] fields;
        private readonly int[] sent;
        private readonly Decoder[] decoders;
        private readonly Mask changed, fresh;
        private readonly Scratch scratch;
        private readonly Pace pace;

        /// <summary>By the place among the sent fields.</summary>
        private readonly bool[] due;
        private long dueStamps;

        public SnapshotReader(ClassDef server, Decoding decoding)
        {
            fields = server.Body.Fields;
            sent = server.Body.Sent;
            decoders = Array.ConvertAll(sent, i => decoding.DecoderOf(fields[i].Type, server.Name + "." + fields[i].Name));
            FittedEntry fitted = decoding.Fitted(server.Name);
            changed = new Mask(sent.Length, fitted?.Groups(0, 2, sent.Length));
            fresh = new Mask(sent.Length, fitted?.Groups(1, 2, sent.Length));
            scratch = decoding.Scratch;
            pace = decoding.Pace;
            due = new bool[sent.Length];
        }

        /// <summary>Reads what follows a spawn's class.</summary>
        public void ReadFirst(BitReader reader, Snapshot into)
        {
            using (scratch.Open())
            {
                ReadDue(reader, into);
                ReadStates(reader, into, default);
            }
        }

        /// <summary>Reads what follows an update's slot.</summary>
        public void ReadNext(BitReader reader, Snapshot into, Snapshot baseline, bool restated)
        {
            using (scratch.Open())
            {
                Row past = UsableStates(baseline, into.Tick);
                if (restated)
                {
                    past = past.First(Check.AtMost(ReadBaselineCount(reader, into), past.Count));
                    ReadDue(reader, into);
                }
                else
                {
                    into.Owned = baseline.Owned;
                    into.Autonomous = baseline.Autonomous;
                    into.DueStamp = baseline.DueStamp;
                    baseline.Grains?.CopyTo(into.Grains ??= new Grain[fields.Length], 0);
                    Value states = past[0];
                    for (int entry = 0; entry < sent.Length; entry++) due[entry] = states[sent[entry]].Exists;
                }
                ReadStates(reader, into, past);
            }
        }

        private static ulong ReadBaselineCount(BitReader reader, Snapshot into)
        {
            ulong count = reader.ReadBits(3);
            if (count != TeleportEscape) return count;
            ulong age = reader.ReadGolomb(0);
            Check.That(age <= (ulong)into.Tick, "a tick is out of range");
            into.TeleportTick = into.Tick - (long)age;
            return reader.ReadBits(3);
        }

        /// <summary>Gives the states that an update at a tick may use, newest first, and sets their pace.</summary>
        private Row UsableStates(Snapshot baseline, long tick)
        {
            Row past = scratch.NewRow(Snapshot.MostBaselines);
            past[0] = baseline.States.Value;
            long age = tick - baseline.Tick;
            if (age > MostTicksApart) return past.First(1);
            pace.Age = LaneMotion.EighthBits(age * 256);
            int depth = 1;
            for (Snapshot newer = baseline; depth < past.Count && newer.Previous != null; newer = newer.Previous)
            {
                Snapshot older = newer.Previous;
                long gap = newer.Tick - older.Tick;
                if (gap > MostTicksApart) break;
                if (depth >= 2 && (baseline.Tick - older.Tick > OlderReach || !older.IsDueLike(baseline) || !newer.IsDueLike(baseline))) break;
                pace.Scales[depth - 1] = gap == 1 ? age * 256 : ((age * 256) + (gap / 2)) / gap;
                past[depth++] = older.States.Value;
            }
            return past.First(depth);
        }

        private void ReadDue(BitReader reader, Snapshot into)
        {
            into.Owned = reader.ReadBool();
            into.Autonomous = reader.ReadBool();
            into.DueStamp = ++dueStamps;
            bool all = reader.ReadBool();
            for (int entry = 0; entry < due.Length; entry++) due[entry] = all || reader.ReadBool();
            for (int entry = 0; entry < due.Length; entry++)
            {
                FieldDef field = fields[sent[entry]];
                if (field.Estimated) (into.Grains ??= new Grain[fields.Length])[sent[entry]] = due[entry] ? Grain.Read(reader, field.Type) : default;
            }
        }

        private void ReadStates(BitReader reader, Snapshot into, in Row past)
        {
            for (int entry = 0; entry < sent.Length; entry++)
            {
                Entry history = due[entry] ? Mask.HistoryOf(fields[sent[entry]].Type, past, sent[entry]) : Entry.None;
                changed.Flags[entry] = history;
                fresh.Flags[entry] = due[entry] && history == Entry.None ? Entry.Open : Entry.None;
            }
            changed.Read(reader, past.Count);
            fresh.Read(reader, 0);

            Row states = scratch.NewRow(fields.Length);
            for (int entry = 0; entry < sent.Length; entry++)
            {
                int i = sent[entry];
                pace.Level = into.Grains != null && changed.IsMarked(entry) ? into.Grains[i].Level : 0;
                if (changed.IsMarked(entry)) states[i] = decoders[entry].Read(reader, Decoder.HistoryOf(past, i, scratch));
                else if (changed.Flags[entry] != Entry.None) states[i] = past[0][i];
                else if (fresh.IsMarked(entry)) states[i] = decoders[entry].ReadFresh(reader);
                else if (due[entry]) states[i] = fields[i].Type.DefaultState;
            }
            into.States.Set(states.Pack());
        }
    }
}
