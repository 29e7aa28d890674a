namespace Repwright
{
    using System;
    using System.Net;
    using System.Security.Cryptography;

    /// <summary>A link in plain UDP datagrams, for loopback and trusted networks. Nothing is encrypted.</summary>
    public sealed class UdpLink : DatagramLink
    {
        /// <summary>A datagram is a kind, the session's id, and a body.</summary>
        private const int HeaderBytes = 5;
        private const int CookieBytes = 24;
        private const int Goodbyes = 3;

        /// <summary>In seconds: how long a cookie is kept to, and how long a move waits for its answer.</summary>
        private const double CookiePatience = 2.5, MovePatience = 0.1;

        private static readonly byte[] Magic = { (byte)'R', (byte)'P', (byte)'W', (byte)'1' };

        private readonly byte[] session = new byte[4];

        /// <summary>The cookie that opened the session. Each repeated request brings another, so it keeps to one.</summary>
        private readonly byte[] cookie = new byte[CookieBytes];
        private double challengedAt, askedToMoveAt = double.NegativeInfinity;

        /// <summary>Starts to connect to an address such as <c>"127.0.0.1:7777"</c>. A failure ends the link.</summary>
        public UdpLink(string address)
        {
            bool valid = Uri.TryCreate("udp://" + address, UriKind.Absolute, out Uri parsed) && parsed.Port > 0;
            if (!valid) throw new ArgumentException($"\"{address}\" is not a host and a port.", nameof(address));
            using (var random = RandomNumberGenerator.Create()) random.GetBytes(session);
            Start(async () =>
            {
                IPAddress[] found = await Dns.GetHostAddressesAsync(parsed.DnsSafeHost).ConfigureAwait(false);
                return Array.ConvertAll(found, host => new IPEndPoint(host, parsed.Port));
            });
        }

        private enum Kind : byte { Request = 1, Challenge, Accept, Full, Data, Goodbye, Moved, Move }

        private protected override void StartHandshake()
        {
            cookie.AsSpan().Clear();
            challengedAt = double.NegativeInfinity;
        }

        private protected override void Ask() => Write(Kind.Request, Magic, cookie);

        private protected override void SendPacket(ReadOnlySpan<byte> packet) => Write(Kind.Data, packet, default);

        private protected override void SayGoodbye()
        {
            for (int i = 0; i < Goodbyes; i++) Write(Kind.Goodbye, default, default);
        }

        private protected override ReadOnlySpan<byte> Take(Span<byte> datagram)
        {
            if (datagram.Length < HeaderBytes || !datagram.Slice(1, session.Length).SequenceEqual(session)) return default;
            var kind = (Kind)datagram[0];
            Span<byte> body = datagram.Slice(HeaderBytes);
            if (kind == Kind.Data) return IsOpen && body.Length <= MostPacketBytes ? body : default;
            if (body.Length != (kind == Kind.Challenge ? CookieBytes : 0)) return default;
            if (IsOpen) TakeWhileOpen(kind, body);
            else TakeAnswer(kind, body);
            return default;
        }

        private void TakeAnswer(Kind kind, Span<byte> body)
        {
            if (kind == Kind.Accept) IsOpen = true;
            if (kind == Kind.Full) GiveUpOnServer(DisconnectReason.Full, "the server is full");
            if (kind != Kind.Challenge || Now - challengedAt < CookiePatience) return;
            body.CopyTo(cookie);
            challengedAt = Now;
            Ask();
        }

        /// <summary>When a NAT has given the client a new address, the server says so, and has the client prove it.</summary>
        private void TakeWhileOpen(Kind kind, Span<byte> body)
        {
            if (kind == Kind.Goodbye) Ended = new Disconnect(DisconnectReason.Closed, "the server closed the link");
            if (kind == Kind.Challenge && askedToMoveAt > double.NegativeInfinity) Write(Kind.Move, cookie, body);
            if (kind != Kind.Moved || Now - askedToMoveAt < MovePatience) return;
            askedToMoveAt = Now;
            Write(Kind.Move, cookie, new byte[CookieBytes]);
        }

        private void Write(Kind kind, ReadOnlySpan<byte> first, ReadOnlySpan<byte> second)
        {
            Outgoing[0] = (byte)kind;
            session.CopyTo(Outgoing, 1);
            first.CopyTo(Outgoing.AsSpan(HeaderBytes));
            second.CopyTo(Outgoing.AsSpan(HeaderBytes + first.Length));
            Transmit(HeaderBytes + first.Length + second.Length);
        }
    }
}
