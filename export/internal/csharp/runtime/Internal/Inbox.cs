namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>The packets of one frame, in buffers that are kept.</summary>
    internal sealed class Inbox
    {
        private const int MostPackets = 1024;

        private readonly List<Packet> packets = new List<Packet>();

        public int Count { get; private set; }

        public Packet this[int index] => packets[index];

        public void Fill(PacketLink link)
        {
            for (Count = 0; Count < MostPackets; Count++)
            {
                if (Count == packets.Count) packets.Add(new Packet());
                Packet packet = packets[Count];
                packet.Length = link.Receive(packet.Bytes);
                if (packet.Length <= 0) return;
                packet.Bytes.AsSpan(packet.Length, Math.Min(8, packet.Bytes.Length - packet.Length)).Clear();
            }
        }

        /// <summary>Puts the packets in order of rank. Those of one rank keep their order.</summary>
        public void Sort()
        {
            for (int i = 1; i < Count; i++)
            {
                for (int j = i; j > 0 && packets[j - 1].Rank > packets[j].Rank; j--) (packets[j - 1], packets[j]) = (packets[j], packets[j - 1]);
            }
        }

        internal sealed class Packet
        {
            /// <summary>It has room to spare, so that a packet which is too long is seen to be.</summary>
            public readonly byte[] Bytes = new byte[PacketLink.MostPacketBytes + 8];
            public int Length, Rank;

            public bool IsControl => (Bytes[0] & 1) == 1;
        }
    }
}
