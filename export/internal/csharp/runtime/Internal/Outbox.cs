namespace Repwright.Internal
{
    using System;

    /// <summary>The kinds of record.</summary>
    internal enum BlockKind { Calls, Fragments, Spawns, Removals, Updates, Restated, Extensions, ChainedRestated }

    /// <summary>The records of one kind for the packet that is being made.</summary>
    internal sealed class Block
    {
        private readonly BitWriter records = new BitWriter();
        private readonly BlockKind kind;
        private int count;

        public Block(BlockKind kind) => this.kind = kind;

        /// <summary>Takes some bits from the room that is left, if there are so many.</summary>
        public static bool Reserve(int bits, ref int room)
        {
            if (bits > room) return false;
            room -= bits;
            return true;
        }

        /// <summary>Gives the writer for one more record.</summary>
        public BitWriter Add()
        {
            count++;
            return records;
        }

        /// <summary>Writes the block if it has any records, and empties it.</summary>
        public void MoveTo(BitWriter writer)
        {
            if (count == 0) return;
            writer.WriteBool(true);
            writer.WriteBits((ulong)kind, 3);
            writer.WriteGolomb((ulong)count - 1, 2);
            writer.Append(records);
            records.Clear();
            count = 0;
        }
    }

    /// <summary>The client's calls, from being made to being packed. Times are in seconds.</summary>
    internal sealed class Outbox
    {
        public const int MostUnreliableBits = 8000;

        /// <summary>A call carries the shown time in this many bits after the point.</summary>
        public const int FractionBits = 6;

        public readonly OutStream Stream = new OutStream();

        /// <summary>How many unreliable calls found no room in time.</summary>
        public long Expired;

        /// <summary>Enough for the heads of two blocks, and the end of the packet.</summary>
        private const int FramingBits = 64;

        /// <summary>The most that an unreliable call's age takes.</summary>
        private const int AgeBits = 99;
        private const int MostPendingBits = 8 * (4 << 20);
        private const int MostWaiting = 4096;

        /// <summary>How long an unreliable call may wait for room.</summary>
        private const double Patience = 1;

        private readonly Deque<(long Tick, double Since, BitWriter Bits)> unreliable = new Deque<(long, double, BitWriter)>();
        private readonly Pool<BitWriter> writers = new Pool<BitWriter>(() => new BitWriter());
        private readonly Block calls = new Block(BlockKind.Calls), fragments = new Block(BlockKind.Fragments);
        private readonly BitWriter message = new BitWriter();

        /// <summary>Whether a packet would carry anything.</summary>
        public bool IsReady => unreliable.Count > 0 || Stream.IsReady;

        public bool IsSettled => unreliable.Count == 0 && Stream.PendingBits == 0;

        /// <summary>How many calls the server cannot have read.</summary>
        public int Unsent => unreliable.Count + Stream.Unsent;

        public static void CheckRoom(CallDef call, int bits, long room)
        {
            if (bits > room) throw new InvalidOperationException($"{call.Name} takes {bits} bits, and there is room for {room}.");
        }

        /// <summary>Starts a call of the server's class, at a moment in 64ths of a tick. The arguments and <see cref="End"/> follow.</summary>
        public BitWriter Begin(Entity entity, int classCount, int place, long moment)
        {
            ClassDef server = entity.Layout.Server;
            message.Clear();
            if (server.Calls[place].Reliable) message.WriteUInt((ulong)moment >> FractionBits);
            message.WriteUInt(entity.Id);
            message.WriteUpTo(server.Index, classCount - 1);
            message.WriteUpTo(place, server.Calls.Length - 1);
            message.WriteBits((ulong)moment, FractionBits);
            return message;
        }

        public void End(CallDef call, long moment)
        {
            CheckRoom(call, message.Length, call.Reliable ? MostPendingBits - Stream.PendingBits : MostUnreliableBits);
            if (call.Reliable)
            {
                Stream.Add(message);
                return;
            }
            if (unreliable.Count == MostWaiting) DropOldest();
            unreliable.Push((moment >> FractionBits, double.NaN, writers.Take().Clear()));
            unreliable.Last.Bits.Append(message);
        }

        /// <summary>Drops the unreliable calls that have waited too long.</summary>
        public void Expire(double now)
        {
            for (int i = unreliable.Count - 1; i >= 0 && double.IsNaN(unreliable[i].Since); i--) unreliable[i].Since = now;
            while (unreliable.Count > 0 && now - unreliable[0].Since > Patience) DropOldest();
        }

        /// <summary>Writes the blocks that fit after the header of that packet.</summary>
        public void Pack(BitWriter writer, long packet, long tick, bool reliableFirst)
        {
            int room = (8 * PacketLink.MostPacketBytes) - FramingBits - writer.Length;
            if (reliableFirst) Stream.Pack(fragments, packet, ref room);
            while (unreliable.Count > 0 && Block.Reserve(AgeBits + unreliable[0].Bits.Length, ref room))
            {
                (long made, _, BitWriter bits) = unreliable.Pop();
                BitWriter record = calls.Add();
                record.WriteGolomb(Integers.Zigzag(tick - made), 0);
                record.Append(bits);
                writers.Return(bits);
            }
            Stream.Pack(fragments, packet, ref room);
            calls.MoveTo(writer);
            fragments.MoveTo(writer);
        }

        private void DropOldest()
        {
            writers.Return(unreliable.Pop().Bits);
            Expired++;
        }
    }
}
