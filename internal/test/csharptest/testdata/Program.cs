namespace Testing
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Reflection;
    using Repwright;

    /// <summary>
    /// Makes the game that its argument names. Each line of input is a request in JSON, whose "Do" names one of that game's
    /// methods. What the method returns is the answer.
    /// </summary>
    internal static class Program
    {
        private static void Main(string[] arguments)
        {
            Type type = Type.GetType(arguments[0], true);
            object game = Activator.CreateInstance(type);
            for (string line = Console.ReadLine(); line != null; line = Console.ReadLine())
            {
                var request = Json.Parse(line);
                string name = request["Do"].Text.Replace("_", "");
                MethodInfo method = type.GetMethods().Single(candidate => candidate.Name.Equals(name, StringComparison.OrdinalIgnoreCase));
                Console.WriteLine(Json.Write(method.Invoke(game, new object[] { request })));
            }
        }
    }

    /// <summary>A link whose packets come in requests, and leave in answers. It allocates nothing in between.</summary>
    internal sealed class PipedLink : PacketLink
    {
        private readonly Queue<byte[]> arrived = new Queue<byte[]>();
        private readonly byte[] sent = new byte[1 << 20];
        private readonly List<int> ends = new List<int>(1024) { 0 };
        private readonly bool recorded;

        public PipedLink(bool recorded = false) => this.recorded = recorded;

        public override bool IsRecording => recorded;

        /// <summary>Takes the packets of a request, and gives its time.</summary>
        public TimeSpan Arrive(Json request)
        {
            foreach (Json packet in request["Packets"].Items) arrived.Enqueue(packet.Bytes);
            return new TimeSpan((request["Now"].Long + 50) / 100);
        }

        public byte[][] TakeSent()
        {
            byte[][] packets = ends.Zip(ends.Skip(1), (start, end) => sent.AsSpan(start, end - start).ToArray()).ToArray();
            ends.RemoveRange(1, packets.Length);
            return packets;
        }

        public override void Send(ReadOnlySpan<byte> packet)
        {
            packet.CopyTo(sent.AsSpan(ends[ends.Count - 1]));
            ends.Add(ends[ends.Count - 1] + packet.Length);
        }

        public override int Receive(Span<byte> buffer)
        {
            if (arrived.Count == 0) return 0;
            byte[] packet = arrived.Dequeue();
            packet.CopyTo(buffer);
            return packet.Length;
        }
    }

    /// <summary>A link that can be made to lose all its packets.</summary>
    internal sealed class CuttableLink : PacketLink
    {
        private readonly PacketLink inner;

        public CuttableLink(PacketLink inner) => this.inner = inner;

        public bool IsCut { get; set; }

        public override void Send(ReadOnlySpan<byte> packet)
        {
            if (!IsCut) inner.Send(packet);
        }

        public override int Receive(Span<byte> buffer)
        {
            int length = IsCut ? 0 : inner.Receive(buffer);
            Ended = inner.Ended;
            return length;
        }

        protected override void Dispose(bool disposing) => inner.Dispose();
    }
}
