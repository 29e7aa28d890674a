namespace Repwright.Internal
{
    using System;

    /// <summary>A piece of a reliable message.</summary>
    internal sealed class Fragment
    {
        public const int NumberBits = 10;
        public const int Window = 1 << NumberBits;
        public const int MostBits = 2048;
        public const int LengthOrder = 6;

        /// <summary>The most that a fragment's record takes besides its bits.</summary>
        public const int FramingBits = 1 + NumberBits + 1 + 17;

        public readonly BitWriter Bits = new BitWriter();

        /// <summary>Whether it is of the stream of state, and not that of calls.</summary>
        public bool OfState;
        public bool Last;

        /// <summary>Modulo <see cref="Window"/>.</summary>
        public int Number;

        /// <summary>Of one of ours: the packet that it is in, or 0 while it waits to be sent.</summary>
        public long Packet;
        public bool Delivered;

        public void Read(BitReader reader)
        {
            OfState = reader.ReadBool();
            Number = (int)reader.ReadBits(NumberBits);
            Last = reader.ReadBool();
            Bits.Clear().Copy(reader, reader.ReadGolomb(LengthOrder, MostBits));
        }

        public void Write(BitWriter writer)
        {
            writer.WriteBool(OfState);
            writer.WriteBits((ulong)Number, NumberBits);
            writer.WriteBool(Last);
            writer.WriteGolomb((ulong)Bits.Length, LengthOrder);
            writer.Append(Bits);
        }
    }

    /// <summary>Puts the messages of one stream from the server together again.</summary>
    internal sealed class InStream
    {
        private const int MostMessageBits = 8 * (16 << 20);

        private readonly Fragment[] early = new Fragment[Fragment.Window];
        private readonly BitWriter message = new BitWriter();
        private readonly BitReader reader = new BitReader();
        private readonly Pool<Fragment> pool;
        private int next;
        private bool withdrawn, taken;

        public InStream(Pool<Fragment> pool) => this.pool = pool;

        public void Add(Fragment fragment) => early[fragment.Number] = fragment;

        /// <summary>Gives the next message, valid until the next call; or null unless it and all before it are complete.</summary>
        public BitReader Take()
        {
            for (Fragment fragment = early[next]; fragment != null; fragment = early[next])
            {
                early[next] = null;
                next = (next + 1) % Fragment.Window;
                pool.Return(fragment);
                if (taken) message.Clear();
                withdrawn = (withdrawn && !taken) || fragment.Bits.Length == 0;
                taken = fragment.Last;
                message.Append(fragment.Bits);
                Check.That(message.Length <= MostMessageBits, "a message is over 16 MiB");
                if (!taken || withdrawn) continue;
                message.WriteBits(0, -message.Length & 7);
                return message.ReadWith(reader);
            }
            return null;
        }
    }

    /// <summary>The stream of calls to the server. A fragment is sent again only once it is known to be lost.</summary>
    internal sealed class OutStream
    {
        /// <summary>From the oldest that is not delivered.</summary>
        private readonly Deque<Fragment> fragments = new Deque<Fragment>();
        private readonly Pool<Fragment> pool = new Pool<Fragment>(() => new Fragment());
        private readonly BitReader reader = new BitReader();
        private int nextNumber;

        /// <summary>The size of what is not yet delivered.</summary>
        public long PendingBits { get; private set; }

        /// <summary>Whether some fragment may be sent now.</summary>
        public bool IsReady => FirstWaiting() < InWindow;

        /// <summary>How many messages have a part that is unsent, or follow one that has.</summary>
        public int Unsent
        {
            get
            {
                int messages = 0;
                for (int i = FirstWaiting(); i < fragments.Count; i++) messages += fragments[i].Last ? 1 : 0;
                return messages;
            }
        }

        private int InWindow => Math.Min(fragments.Count, Fragment.Window);

        public void Add(BitWriter message)
        {
            for (message.ReadWith(reader); reader.Left > 0;)
            {
                Fragment fragment = pool.Take();
                fragment.Bits.Clear().Copy(reader, Math.Min(reader.Left, Fragment.MostBits));
                fragment.Last = reader.Left == 0;
                fragment.Number = nextNumber;
                fragment.Packet = 0;
                fragment.Delivered = false;
                nextNumber = (nextNumber + 1) % Fragment.Window;
                PendingBits += Fragment.FramingBits + fragment.Bits.Length;
                fragments.Push(fragment);
            }
        }

        /// <summary>Adds to a block of that packet the waiting fragments that fit, oldest first.</summary>
        public void Pack(Block block, long packet, ref int room)
        {
            for (int i = 0; i < InWindow; i++)
            {
                Fragment fragment = fragments[i];
                if (fragment.Packet != 0) continue;
                if (!Block.Reserve(Fragment.FramingBits + fragment.Bits.Length, ref room)) return;
                fragment.Write(block.Add());
                fragment.Packet = packet;
            }
        }

        public void Settle(long packet, bool delivered)
        {
            for (int i = 0; i < InWindow; i++)
            {
                if (fragments[i].Packet != packet) continue;
                fragments[i].Delivered = delivered;
                if (!delivered) fragments[i].Packet = 0;
            }
            while (fragments.Count > 0 && fragments[0].Delivered)
            {
                PendingBits -= Fragment.FramingBits + fragments[0].Bits.Length;
                pool.Return(fragments.Pop());
            }
        }

        private int FirstWaiting()
        {
            int place = 0;
            while (place < fragments.Count && fragments[place].Packet != 0) place++;
            return place;
        }
    }
}
