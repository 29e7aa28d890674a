namespace Repwright
{
    using System;
    using System.Net;
    using System.Net.Sockets;
    using System.Threading.Tasks;

    /// <summary>What <see cref="UdpLink"/> and <see cref="NetcodeLink"/> share: a socket that never blocks, and a list of servers to try.</summary>
    public abstract class DatagramLink : PacketLink
    {
        /// <summary>In seconds: how long a step of a handshake waits for its answer.</summary>
        private const double AskEvery = 0.1;

        /// <summary>In seconds: how long a server may be silent before the next one is tried.</summary>
        private const double ServerPatience = 2;

        /// <summary>It bounds the time that junk can take from one frame.</summary>
        private const int MostIgnored = 256;
        private const int BufferBytes = MostPacketBytes + 64;

        private readonly byte[] incoming = new byte[BufferBytes];
        private Task<IPEndPoint[]> servers;
        private Socket socket;
        private int serversTried;
        private double triedAt, askedAt;

        private protected DatagramLink()
        {
        }

        /// <summary>Whether the transport's own handshake is done.</summary>
        public bool IsOpen { get; private protected set; }

        private protected byte[] Outgoing { get; } = new byte[BufferBytes];

        /// <inheritdoc/>
        public override void Send(ReadOnlySpan<byte> packet)
        {
            if (packet.Length > MostPacketBytes) throw new ArgumentException("The packet is too long.", nameof(packet));
            if (IsOpen && Ended == null) SendPacket(packet);
        }

        /// <inheritdoc/>
        public override int Receive(Span<byte> buffer)
        {
            for (int ignored = 0; ignored < MostIgnored && Ended == null; ignored++)
            {
                if (!IsOpen && !KeepAsking()) break;
                int length = socket.Receive(incoming, 0, incoming.Length, SocketFlags.None, out SocketError error);
                if (error == SocketError.WouldBlock) break;

                // Once it is open, an error names no session, and anyone can forge one.
                if (error != SocketError.Success && error != SocketError.MessageSize && !IsOpen) GiveUpOnServer(DisconnectReason.Link, new SocketException((int)error).Message);
                if (error != SocketError.Success) continue;
                ReadOnlySpan<byte> packet = Take(incoming.AsSpan(0, length));
                if (!packet.IsEmpty && packet.TryCopyTo(buffer)) return packet.Length;
            }
            if (IsOpen && Ended == null) Idle();
            return 0;
        }

        /// <inheritdoc/>
        protected override void Dispose(bool disposing)
        {
            if (IsOpen && Ended == null) SayGoodbye();
            socket?.Dispose();
            socket = null;
            base.Dispose(disposing);
        }

        /// <summary>Finds the servers on another thread.</summary>
        private protected void Start(Func<Task<IPEndPoint[]>> findServers) => servers = Task.Run(findServers);

        /// <summary>Forgets all that the last server said.</summary>
        private protected abstract void StartHandshake();

        /// <summary>Sends the step of the handshake that is due.</summary>
        private protected abstract void Ask();

        /// <summary>Handles a datagram, and gives the packet in it, if it has one.</summary>
        private protected abstract ReadOnlySpan<byte> Take(Span<byte> datagram);

        private protected abstract void SendPacket(ReadOnlySpan<byte> packet);

        private protected abstract void SayGoodbye();

        /// <summary>Runs when an open link has nothing more to read.</summary>
        private protected virtual void Idle()
        {
        }

        /// <summary>Sends the start of <see cref="Outgoing"/>. A datagram that the system refuses counts as lost.</summary>
        private protected void Transmit(int length) => socket.Send(Outgoing, 0, length, SocketFlags.None, out _);

        private protected void GiveUpOnServer(DisconnectReason reason, string cause)
        {
            socket?.Dispose();
            socket = null;
            if (serversTried == servers.Result.Length) Ended = new Disconnect(reason, $"connecting to {servers.Result[serversTried - 1]}: {cause}");
        }

        /// <summary>Goes on with the handshake, and gives whether there is a socket to read. The last server has as long as the caller waits.</summary>
        private bool KeepAsking()
        {
            if (!servers.IsCompleted) return false;
            if (servers.Status != TaskStatus.RanToCompletion || servers.Result.Length == 0)
            {
                // The task's own GetBaseException stops at the outermost cause, which may only say "see inner exception".
                Ended = new Disconnect(DisconnectReason.Link, servers.Exception?.InnerException.GetBaseException().Message ?? "no server was found");
                return false;
            }
            if (socket != null && serversTried < servers.Result.Length && Now - triedAt > ServerPatience) GiveUpOnServer(DisconnectReason.Timeout, "");
            while (socket == null && Ended == null) Try(servers.Result[serversTried++]);
            if (socket != null && Now - askedAt >= AskEvery)
            {
                askedAt = Now;
                Ask();
            }
            return socket != null;
        }

        private void Try(IPEndPoint server)
        {
            try
            {
                socket = new Socket(server.AddressFamily, SocketType.Dgram, ProtocolType.Udp) { Blocking = false, ReceiveBufferSize = 1 << 18 };
                socket.Connect(server);
                triedAt = Now;
                askedAt = double.NegativeInfinity;
                StartHandshake();
            }
            catch (SocketException cause)
            {
                GiveUpOnServer(DisconnectReason.Link, cause.Message);
            }
        }
    }
}
