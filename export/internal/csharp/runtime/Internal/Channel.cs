namespace Repwright.Internal
{
    using System.Collections.Generic;

    /// <summary>The header of a server's packet. It has been read and checked, but has had no effect yet.</summary>
    internal struct Header
    {
        public long Seq, Base, Tick;

        /// <summary>Whether every packet between Base and this one was accepted.</summary>
        public bool Unbroken;

        /// <summary>Whether the server is using up its short numbers too fast for them to be trusted.</summary>
        public bool Crowded;

        /// <summary>The newest of our packets that the server has accepted.</summary>
        public long Acked;
    }

    /// <summary>Numbers packets, and learns the exact fate of each that it sent. Times are in seconds.</summary>
    internal sealed class Channel
    {
        /// <summary>A sender never has this many packets of unknown fate.</summary>
        public const int Window = 2048;

        /// <summary>Whether a packet was accepted since the last acknowledgement.</summary>
        public bool OwesAck;

        /// <summary>Smoothed.</summary>
        public double RoundTrip;

        private const int SeqBits = 15;
        private const int SeqMask = (1 << SeqBits) - 1;

        /// <summary>A server's header starts with this many bits of its number, and then its form. The short ones are its base.</summary>
        private const int ShortSeqBits = 10;
        private const int LongForm = 7;
        private const long LostTick = -1;

        private readonly bool recorded;

        // The server's packets, from its newest base to the latest that was accepted.
        private readonly Deque<long> peerTicks = new Deque<long>();
        private readonly Deque<(long First, long Last)> peerLosses = new Deque<(long, long)>();
        private long peerBase, latest;
        private bool peerCrowded;

        // Ours: the newest that is acknowledged, those after it, and the losses that the last header listed, newest first.
        private readonly Deque<(long Tick, double SentAt)> flying = new Deque<(long, double)>();
        private readonly List<(long First, long Last)> losses = new List<(long, long)>();
        private long ownBase, ownBaseTick;

        public Channel(bool recorded)
        {
            this.recorded = recorded;
            peerTicks.Push(0);
        }

        /// <summary>How many packets of ours have an unknown fate.</summary>
        public int InFlight => flying.Count;

        /// <summary>The number of the last packet that was begun.</summary>
        public long LastSeq => ownBase + flying.Count;

        public static long CheckedTick(long tick)
        {
            Check.That(tick >= 0 && tick <= 1L << 48, "a tick is out of range");
            return tick;
        }

        /// <summary>How far a data packet is ahead of the latest, given its first bits. A duplicate or a late one is 0 ahead.</summary>
        public int LeadOf(ulong bits)
        {
            int form = (int)(bits >> (1 + ShortSeqBits)) & 7;
            long seq = (long)(bits >> 1) & ((1 << ShortSeqBits) - 1);
            if (form == LongForm) seq |= (long)(bits >> (4 + ShortSeqBits)) << ShortSeqBits;
            int lead = (int)((seq - latest) & (form == LongForm ? SeqMask : (1 << ShortSeqBits) - 1));
            return lead > (form == LongForm ? Window : peerCrowded ? 0 : form + 1) ? 0 : lead;
        }

        /// <summary>Reads the header of a packet that is ahead.</summary>
        public Header ReadHeader(BitReader reader, int lead)
        {
            var header = new Header { Seq = latest + lead, Acked = ownBase };
            reader.Skip(1 + ShortSeqBits);
            int behind = (int)reader.ReadBits(3);
            bool isLong = behind == LongForm;
            if (isLong)
            {
                reader.Skip(SeqBits - ShortSeqBits);
                header.Crowded = reader.ReadBool();
                behind = reader.ReadGolomb(2, Window - 1);
            }
            header.Base = header.Seq - 1 - behind;
            bool known = header.Base >= peerBase && header.Base <= latest && peerTicks[(int)(header.Base - peerBase)] != LostTick;
            Check.That(known, "its base was never accepted");
            long drift = isLong ? Integers.Unzigzag(reader.ReadGolomb(0)) : 0;
            header.Tick = CheckedTick(peerTicks[(int)(header.Base - peerBase)] + behind + 1 + drift);
            header.Unbroken = lead == 1 && (peerLosses.Count == 0 || peerLosses.Last.Last <= header.Base);
            if (isLong && reader.ReadBool()) header.Acked = ReadAck(reader);
            return header;
        }

        /// <summary>Accepts a packet, and tells a stream the fate of each of ours that it settles.</summary>
        public void Accept(in Header header, double now, OutStream stream)
        {
            if (header.Seq > latest + 1) peerLosses.Push((latest + 1, header.Seq - 1));
            while (peerLosses.Count > 0 && peerLosses[0].Last <= header.Base) peerLosses.Pop();
            while (latest < header.Seq) peerTicks.Push(++latest == header.Seq ? header.Tick : LostTick);
            for (; peerBase < header.Base; peerBase++) peerTicks.Pop();
            peerCrowded = header.Crowded;
            OwesAck = true;

            for (int run = losses.Count - 1; ownBase < header.Acked;)
            {
                ownBase++;
                (long tick, double sentAt) = flying.Pop();
                ownBaseTick = tick;
                while (run >= 0 && losses[run].Last < ownBase) run--;
                stream.Settle(ownBase, delivered: run < 0 || losses[run].First > ownBase);
                if (ownBase == header.Acked) MeasureRoundTrip(now - sentAt);
            }
        }

        /// <summary>Begins our next packet, which must then be sent.</summary>
        public void WriteHeader(BitWriter writer, long tick, bool acknowledge, double now)
        {
            int behind = flying.Count;
            flying.Push((tick, now));
            writer.WriteBool(false);
            writer.WriteBits((ulong)LastSeq, SeqBits);
            writer.WriteGolomb((ulong)behind, 2);
            writer.WriteGolomb(Integers.Zigzag(tick - ownBaseTick - behind - 1), 0);
            writer.WriteBool(acknowledge && latest > 0);
            if (!acknowledge || latest == 0) return;
            OwesAck = false;
            writer.WriteBits((ulong)latest, SeqBits);
            writer.WriteGolomb((ulong)peerLosses.Count, 0);
            long after = latest + 1;
            for (int i = peerLosses.Count - 1; i >= 0; i--)
            {
                writer.WriteGolomb((ulong)(after - peerLosses[i].Last - 2), 2);
                writer.WriteGolomb((ulong)(peerLosses[i].Last - peerLosses[i].First), 0);
                after = peerLosses[i].First;
            }
        }

        private long ReadAck(BitReader reader)
        {
            long acked = ownBase + (((long)reader.ReadBits(SeqBits) - ownBase) & SeqMask);
            Check.That(recorded || acked <= LastSeq, "it acknowledges a packet that was never sent");
            losses.Clear();
            long after = acked + 1;
            for (int runs = reader.ReadGolomb(0, Window); runs > 0; runs--)
            {
                long last = after - 2 - reader.ReadGolomb(2, Window);
                after = last - reader.ReadGolomb(0, Window);
                losses.Add((after, last));
            }
            return recorded ? ownBase : acked;
        }

        /// <summary>A sample includes the wait for the server's next acknowledgement, so a short one counts for more.</summary>
        private void MeasureRoundTrip(double sample)
        {
            double weight = RoundTrip == 0 ? 1 : sample < RoundTrip ? 0.25 : 0.05;
            RoundTrip += (sample - RoundTrip) * weight;
        }
    }
}
