namespace Repwright
{
    using System;
    using System.Buffers.Binary;
    using System.Collections.Generic;
    using System.Net.Security;
    using System.Threading.Tasks;
    using Repwright.Internal;

    /// <summary>How a <see cref="NetcodeLink"/> asks for its connect token.</summary>
    public sealed class NetcodeOptions
    {
        /// <summary>They are sent with the request, for the server's <c>Authorize</c>.</summary>
        public IDictionary<string, string> Headers { get; } = new Dictionary<string, string>();

        /// <summary>Replaces the system's check of the server's certificate, so that a game can trust one of its own.</summary>
        public RemoteCertificateValidationCallback ValidateCertificate { get; set; }
    }

    /// <summary>An encrypted link for the internet, by the netcode 1.02 standard.</summary>
    public sealed class NetcodeLink : DatagramLink
    {
        private const int ChallengeBytes = 308;
        private const int KeepAliveBytes = 8;
        private const int Disconnects = 5;

        /// <summary>How far behind the newest packet another may arrive.</summary>
        private const int ReplayWindow = 256;

        /// <summary>In seconds.</summary>
        private const double KeepAliveEvery = 0.25;

        private static readonly byte[] KeepAliveBody = new byte[KeepAliveBytes];

        /// <summary>By its remainder: one more than each sequence that has arrived.</summary>
        private readonly ulong[] seen = new ulong[ReplayWindow];
        private readonly byte[] nonce = new byte[PacketCipher.NonceBytes];

        // These are set once the token has come.
        private ConnectToken token;
        private PacketCipher toServer, toClient;
        private byte[] challenge;

        /// <summary>It goes on from one server to the next, so that no nonce repeats.</summary>
        private ulong nextSequence;
        private ulong newestSeen;
        private double sentAt, heardAt;

        /// <summary>Starts to get a token and to connect with it. A failure ends the link.</summary>
        /// <param name="address">The HTTPS URL that gives tokens, or the <c>"host:port"</c> of a server that gives its own.</param>
        /// <param name="options">It may be null.</param>
        public NetcodeLink(string address, NetcodeOptions options = null) : this(TokenRequest.For(address, options ?? new NetcodeOptions()))
        {
        }

        /// <summary>Starts to connect with a token that the game gets by its own means. A token must be used for one link only.</summary>
        /// <param name="getToken">It is called once, on another thread.</param>
        public NetcodeLink(Func<Task<byte[]>> getToken)
        {
            Start(async () =>
            {
                token = new ConnectToken(await getToken().ConfigureAwait(false));
                return token.Servers;
            });
        }

        private enum Kind { Request, Denied, Challenge, Response, KeepAlive, Payload, Disconnect }

        /// <inheritdoc/>
        protected override void Dispose(bool disposing)
        {
            base.Dispose(disposing);
            toServer?.Dispose();
            toClient?.Dispose();
        }

        private protected override void StartHandshake()
        {
            toServer ??= new PacketCipher(token.KeyToServer);
            toClient ??= new PacketCipher(token.KeyToClient);
            challenge = null;
            newestSeen = 0;
            seen.AsSpan().Clear();
        }

        private protected override void Ask()
        {
            if (challenge != null)
            {
                Write(Kind.Response, challenge);
                return;
            }
            token.Request.CopyTo(Outgoing, 0);
            Transmit(token.Request.Length);
        }

        private protected override void SendPacket(ReadOnlySpan<byte> packet) => Write(Kind.Payload, packet);

        private protected override void SayGoodbye()
        {
            for (int i = 0; i < Disconnects; i++) Write(Kind.Disconnect, default);
        }

        private protected override void Idle()
        {
            if (Now - sentAt >= KeepAliveEvery) Write(Kind.KeepAlive, KeepAliveBody);
            if (token.TimeoutSeconds > 0 && Now - heardAt > token.TimeoutSeconds) Ended = new Disconnect(DisconnectReason.Timeout, "the server has gone silent");
        }

        /// <summary>A datagram is a prefix with its kind and the length of its sequence, that sequence, a sealed body and a tag.</summary>
        private protected override ReadOnlySpan<byte> Take(Span<byte> datagram)
        {
            if (datagram.IsEmpty) return default;
            var kind = (Kind)(datagram[0] & 15);
            int sequenceBytes = datagram[0] >> 4;
            int bodyBytes = datagram.Length - 1 - sequenceBytes - PacketCipher.TagBytes;
            if (sequenceBytes < 1 || sequenceBytes > 8 || !Carries(kind, bodyBytes)) return default;
            ulong sequence = BinaryPrimitives.ReadUInt64LittleEndian(datagram.Slice(1)) & (ulong.MaxValue >> (64 - (8 * sequenceBytes)));
            bool inSession = kind >= Kind.KeepAlive;
            if (inSession && IsReplayed(sequence)) return default;
            if (!toClient.Open(NonceOf(sequence), token.AssociatedWith(datagram[0]), datagram.Slice(1 + sequenceBytes))) return default;
            if (inSession)
            {
                seen[sequence % ReplayWindow] = sequence + 1;
                newestSeen = Math.Max(newestSeen, sequence);
                heardAt = Now;
            }

            Span<byte> body = datagram.Slice(1 + sequenceBytes, bodyBytes);
            if (!IsOpen) TakeAnswer(kind, body);
            else if (kind == Kind.Disconnect) Ended = new Disconnect(DisconnectReason.Closed, "the server closed the link");
            return IsOpen && kind == Kind.Payload ? body : default;
        }

        private static bool Carries(Kind kind, int bodyBytes) => kind switch
        {
            Kind.Denied or Kind.Disconnect => bodyBytes == 0,
            Kind.Challenge => bodyBytes == ChallengeBytes,
            Kind.KeepAlive => bodyBytes == KeepAliveBytes,
            Kind.Payload => bodyBytes >= 1 && bodyBytes <= MostPacketBytes,
            _ => false,
        };

        private bool IsReplayed(ulong sequence)
        {
            return sequence <= newestSeen && (newestSeen - sequence >= ReplayWindow || seen[sequence % ReplayWindow] == sequence + 1);
        }

        private void TakeAnswer(Kind kind, Span<byte> body)
        {
            if (kind == Kind.Denied)
            {
                GiveUpOnServer(DisconnectReason.Full, "the server is full");
            }
            else if (kind == Kind.Challenge && challenge == null)
            {
                challenge = body.ToArray();
                Ask();
            }
            else if (kind == Kind.KeepAlive && challenge != null)
            {
                IsOpen = true;
                Write(Kind.KeepAlive, KeepAliveBody); // it confirms the session
            }
        }

        /// <summary>A nonce is four zero bytes and a sequence.</summary>
        private byte[] NonceOf(ulong sequence)
        {
            BinaryPrimitives.WriteUInt64LittleEndian(nonce.AsSpan(4), sequence);
            return nonce;
        }

        private void Write(Kind kind, ReadOnlySpan<byte> body)
        {
            ulong sequence = nextSequence++;
            int sequenceBytes = Math.Max(1, (Integers.BitLength(sequence) + 7) / 8);
            Outgoing[0] = (byte)((sequenceBytes << 4) | (int)kind);
            BinaryPrimitives.WriteUInt64LittleEndian(Outgoing.AsSpan(1), sequence);
            Span<byte> box = Outgoing.AsSpan(1 + sequenceBytes, body.Length + PacketCipher.TagBytes);
            body.CopyTo(box);
            toServer.Seal(NonceOf(sequence), token.AssociatedWith(Outgoing[0]), box);
            Transmit(1 + sequenceBytes + box.Length);
            sentAt = Now;
        }
    }
}
