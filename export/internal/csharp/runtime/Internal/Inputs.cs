namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>An input that the client has made. It is reused once the server has run it.</summary>
    internal sealed class Input
    {
        /// <summary>Its arguments as they go on the wire.</summary>
        public readonly BitWriter Bits = new BitWriter();
        public Entity Entity;

        /// <summary>Its call, among those of the client's class and among the server's.</summary>
        public int OwnPlace, ServerPlace;

        /// <summary>Its arguments, as plain values of the client's call.</summary>
        public Cell Arguments;

        /// <summary>Its number among its object's inputs; and among all the client's, which is 0 once it is done.</summary>
        public long Number, Serial;

        /// <summary>The shown time when it was made, in 64ths of a tick.</summary>
        public long Moment;

        /// <summary>The server's time when it was due, in ticks.</summary>
        public double At;
    }

    /// <summary>One object's inputs that the server has not confirmed.</summary>
    internal sealed class InputLog
    {
        /// <summary>Oldest first, with consecutive numbers.</summary>
        public readonly Deque<Input> Kept = new Deque<Input>();
        public long Latest;
        public int Unsent;
    }

    /// <summary>Numbers the client's inputs, and repeats them until they are confirmed.</summary>
    internal sealed class Inputs
    {
        /// <summary>Every object's unconfirmed inputs, in the order that they were made. Some may be done.</summary>
        public readonly List<Input> Unconfirmed = new List<Input>();

        /// <summary>How many of the newest inputs each batch holds. An input is lost only if that many packets in a row are.</summary>
        private const int Repeats = 8;
        private const int MostInBatch = 32;
        private const int MostKept = 256;

        /// <summary>How many ticks a game makes up for after a long frame.</summary>
        private const int MostDue = 8;

        /// <summary>The Golomb order of how far two inputs are from being a tick apart.</summary>
        private const int MomentOrder = 3;

        /// <summary>The most that the head of a batch takes, and the most that an older input takes besides its arguments.</summary>
        private const int HeadBits = 192, StepBits = 120;

        private readonly World world;
        private readonly Pool<Input> pool = new Pool<Input>(() => new Input());

        /// <summary>The objects that have unsent inputs.</summary>
        private readonly List<Entity> waiting = new List<Entity>();
        private long serials;

        /// <summary>The next tick that <see cref="TakeDue"/> gives, or 0 before the first; and whether its last call gave one.</summary>
        private long nextDue;
        private bool pacing;

        public Inputs(World world) => this.world = world;

        /// <summary>Gives true once for each whole tick of the server's time.</summary>
        public bool TakeDue()
        {
            long now = Clock.WholeTick(world.Clock.Now.Server);
            nextDue = Math.Max(nextDue == 0 ? now : nextDue, now + 1 - MostDue);
            pacing = nextDue <= now;
            if (pacing) nextDue++;
            return pacing;
        }

        /// <summary>Numbers an input, and keeps it for sending. The state is that of the server's call.</summary>
        public Input Add(Entity entity, int ownPlace, in Value arguments, in Value state)
        {
            Input input = pool.Take();
            input.ServerPlace = entity.Layout.Outgoing[ownPlace].Place;
            CallDef call = entity.Layout.Server.Calls[input.ServerPlace];
            States.Write(input.Bits.Clear(), call.Arguments, state);
            Outbox.CheckRoom(call, input.Bits.Length, Outbox.MostUnreliableBits - HeadBits);
            bool sameSchema = entity.Layout.Outgoing[ownPlace].Arguments.ChangesNothing;
            input.Arguments.Set(sameSchema ? States.Dequantize(call.Arguments, state, world.Scratch) : arguments);
            input.Entity = entity;
            input.OwnPlace = ownPlace;
            input.Moment = world.Clock.ShownMoment;
            input.At = pacing ? nextDue - 1 : world.Clock.Now.Server;
            input.Serial = ++serials;

            InputLog log = entity.InputLog ??= new InputLog();
            DropConfirmed(entity);
            input.Number = ++log.Latest;
            log.Kept.Push(input);
            Unconfirmed.Add(input);
            if (log.Unsent++ == 0) waiting.Add(entity);
            return input;
        }

        /// <summary>Leaves in <see cref="Unconfirmed"/> only those that the server may still run.</summary>
        public void DropConfirmed()
        {
            int kept = 0;
            for (int i = 0; i < Unconfirmed.Count; i++)
            {
                Input input = Unconfirmed[i];
                if (input.Serial != 0) DropConfirmed(input.Entity);
                if (input.Serial != 0) Unconfirmed[kept++] = input;
                else pool.Return(input);
            }
            Unconfirmed.RemoveRange(kept, Unconfirmed.Count - kept);
        }

        /// <summary>Makes a batch for each object that has new inputs.</summary>
        public void QueueBatches()
        {
            pacing = false;
            foreach (Entity entity in waiting)
            {
                InputLog log = entity.InputLog;
                if (log.Kept.Count > 0) QueueBatch(log.Kept, Math.Min(Math.Max(Repeats, log.Unsent), MostInBatch));
                log.Unsent = 0;
            }
            waiting.Clear();
        }

        /// <summary>Forgets the inputs that the server has run or will not run, and counts on from the server's number.</summary>
        private static void DropConfirmed(Entity entity)
        {
            InputLog log = entity.InputLog;
            long confirmed = entity.ConfirmedInput;
            log.Latest = Math.Max(log.Latest, confirmed);
            long through = entity.IsDriven ? Math.Max(confirmed, log.Latest - MostKept) : log.Latest;
            if (!entity.IsDriven) log.Latest = 0;
            while (log.Kept.Count > 0 && log.Kept[0].Number <= through) log.Kept.Pop().Serial = 0;
        }

        private void QueueBatch(Deque<Input> kept, int count)
        {
            Input newest = kept.Last;
            BitWriter writer = world.Outbox.Begin(newest.Entity, world.Layouts.Length, newest.ServerPlace, newest.Moment);
            writer.WriteUInt((ulong)newest.Number);
            writer.Append(newest.Bits);
            for (int i = kept.Count - 2; i >= Math.Max(0, kept.Count - count); i--)
            {
                Input input = kept[i];
                Input later = kept[i + 1];
                if (writer.Length + StepBits + input.Bits.Length > Outbox.MostUnreliableBits) break;
                bool same = input.Bits.Length == later.Bits.Length && input.Bits.Bytes.SequenceEqual(later.Bits.Bytes);
                writer.WriteBool(true);
                writer.WriteGolomb(Integers.Zigzag(later.Moment - input.Moment - (1 << Outbox.FractionBits)), MomentOrder);
                writer.WriteBool(same);
                if (!same) writer.Append(input.Bits);
            }
            writer.WriteBool(false);
            world.Outbox.End(newest.Entity.Layout.Server.Calls[newest.ServerPlace], newest.Moment);
        }
    }
}
