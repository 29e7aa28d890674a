namespace Repwright
{
    using System;
    using System.Buffers.Binary;
    using System.Linq;
    using System.Security.Cryptography;
    using System.Text;
    using Repwright.Internal;

    /// <summary>
    /// A link to a room, over any transport. It follows redirects. When the transport's link breaks or goes silent, it opens
    /// another and resumes, for as long as the server allows. The client keeps its objects meanwhile, and its reliable calls wait.
    /// </summary>
    public sealed class RoomLink : PacketLink
    {
        private const byte Marker = 0xff;
        private const int MostNameBytes = 64;
        private const int MostAddressBytes = 1024;
        private const int IdBytes = 16;
        private const int KeyBytes = 32;
        private const int TicketBytes = 4 + IdBytes + KeyBytes;
        private const int MostRedirects = 4;

        // In seconds.
        private const double AskEvery = 0.1;
        private const double QuietAfter = 1.5;
        private const double AttemptPause = 0.5;
        private const double AttemptPatience = 3;

        private readonly Func<string, PacketLink> connect;
        private readonly byte[] token;
        private readonly byte[] answer = new byte[MostPacketBytes + 1];
        private string address;
        private int redirects;

        // These are set once the client is admitted.
        private byte[] sessionId, sessionKey;
        private double grace;
        private ulong resumes;

        /// <summary>The link that the engine's packets are on. It is null while that is broken.</summary>
        private PacketLink current;
        private Disconnect lastFailure;
        private double heardAt;

        /// <summary>The link on which a join or a resume waits for its answer, or null; and that question.</summary>
        private PacketLink attempt;
        private byte[] question;
        private double attemptedAt = double.NegativeInfinity, askedAt;

        /// <summary>Starts to join a room. A refusal ends the link.</summary>
        /// <param name="connect">Makes a new link to an address. It is called again to follow a redirect, and to resume.</param>
        /// <param name="address">Of the server to ask first.</param>
        /// <param name="room">The room to ask for. It may be empty if the server's login chooses.</param>
        /// <param name="token">Goes to the server's login: 1,024 bytes at most.</param>
        public RoomLink(Func<string, PacketLink> connect, string address, string room, ReadOnlySpan<byte> token = default)
        {
            Room = room ?? "";
            if (!IsText(Encoding.UTF8.GetBytes(Room), MostNameBytes)) throw new ArgumentException("A room's name is up to 64 bytes of text.", nameof(room));
            if (token.Length > Handshake.MostTokenBytes) throw new ArgumentException("The token is over 1,024 bytes.", nameof(token));
            this.connect = connect ?? throw new ArgumentNullException(nameof(connect));
            this.address = address;
            this.token = token.ToArray();
            Attempt(Kind.Join, Room, this.token);
        }

        private enum Kind : byte { Join = 1, Resume, Admit, Resumed, Redirect }

        /// <summary>The room that was asked for, and then the one that the client was admitted to.</summary>
        public string Room { get; private set; }

        /// <summary>Whether the link is trying to resume.</summary>
        public bool IsReconnecting => grace > 0 && Ended == null && (current == null || Now - heardAt > QuietAfter);

        /// <inheritdoc/>
        public override TimeSpan Grace => ReplicationClient.FromSeconds(grace);

        /// <inheritdoc/>
        public override void Send(ReadOnlySpan<byte> packet) => current?.Send(packet);

        /// <inheritdoc/>
        public override int Receive(Span<byte> buffer)
        {
            for (int length; current != null && (length = current.Receive(buffer)) > 0;)
            {
                if (buffer[0] == Marker) continue; // it repeats the answer that opened this link
                heardAt = Now;
                return length;
            }
            if (current?.Ended != null)
            {
                lastFailure = current.Ended;
                Replace(ref current, null);
            }
            if (attempt != null && Ended == null) AwaitAnswer();
            if (attempt == null && Ended == null) Mend();
            return 0;
        }

        /// <inheritdoc/>
        protected override void Dispose(bool disposing)
        {
            Replace(ref current, null);
            Replace(ref attempt, null);
            base.Dispose(disposing);
        }

        private static bool IsText(ReadOnlySpan<byte> text, int mostBytes) => text.Length <= mostBytes && Utf8.IsValid(text) && !Utf8.Decode(text).Any(char.IsControl);

        private static void Replace(ref PacketLink link, PacketLink next)
        {
            link?.Dispose();
            link = next;
        }

        /// <summary>Starts the next attempt to resume, or gives up.</summary>
        private void Mend()
        {
            if (current == null && grace == 0) Ended = lastFailure;
            else if (current == null && Now - heardAt > grace) Ended = new Disconnect(DisconnectReason.Timeout, "could not resume in time: " + lastFailure.Detail);
            else if (IsReconnecting && Now - attemptedAt >= AttemptPause) Attempt(Kind.Resume, "", NextProof());
        }

        /// <summary>Each proof counts higher than the last, so one that was recorded is of no use.</summary>
        private byte[] NextProof()
        {
            byte[] signed = new byte[IdBytes + 8];
            sessionId.CopyTo(signed, 0);
            BinaryPrimitives.WriteUInt64LittleEndian(signed.AsSpan(IdBytes), ++resumes);
            using var mac = new HMACSHA256(sessionKey);
            return signed.Concat(mac.ComputeHash(signed)).ToArray();
        }

        private void Attempt(Kind kind, string room, byte[] body)
        {
            byte[] name = Encoding.UTF8.GetBytes(room);
            question = new[] { Marker, (byte)kind, (byte)name.Length }.Concat(name).Concat(body).ToArray();
            attemptedAt = Now;
            askedAt = double.NegativeInfinity;
            try
            {
                Replace(ref attempt, connect(address));
            }
            catch (Exception cause) // the address may be a server's
            {
                Fail(new Disconnect(DisconnectReason.Link, cause.Message));
            }
        }

        private void Fail(Disconnect why)
        {
            lastFailure = why;
            Replace(ref attempt, null);
        }

        private void AwaitAnswer()
        {
            PacketLink asked = attempt;
            for (int length; attempt == asked && (length = asked.Receive(answer)) > 0;) TakeAnswer(answer.AsSpan(0, length));
            if (attempt != asked) return;
            if (asked.Ended != null)
            {
                Fail(asked.Ended);
            }
            else if (sessionId != null && Now - attemptedAt > AttemptPatience)
            {
                Fail(new Disconnect(DisconnectReason.Timeout, "the server did not answer"));
            }
            else if (Now - askedAt >= AskEvery && asked is not DatagramLink { IsOpen: false })
            {
                askedAt = Now;
                asked.Send(question);
            }
        }

        private void TakeAnswer(ReadOnlySpan<byte> packet)
        {
            Disconnect goodbye = Goodbye.Parse(packet);
            if (goodbye != null) TakeRefusal(goodbye);
            if (packet.Length < 3 || packet.At(0) != Marker || packet.Length < 3 + packet.At(2)) return;
            var kind = (Kind)packet.At(1);
            ReadOnlySpan<byte> room = packet.Slice(3, packet.At(2));
            ReadOnlySpan<byte> body = packet.Slice(3 + room.Length);
            bool joining = sessionId == null;
            if (!IsText(room, MostNameBytes)) return;
            if (!joining && kind == Kind.Resumed && body.IsEmpty)
            {
                Adopt();
            }
            else if (joining && kind == Kind.Admit && body.Length >= TicketBytes && IsText(body.Slice(TicketBytes), MostAddressBytes))
            {
                Room = Utf8.Decode(room);
                grace = BinaryPrimitives.ReadUInt32LittleEndian(body) / 1000.0;
                sessionId = body.Slice(4, IdBytes).ToArray();
                sessionKey = body.Slice(4 + IdBytes, KeyBytes).ToArray();
                if (body.Length > TicketBytes) address = Utf8.Decode(body.Slice(TicketBytes));
                Adopt();
            }
            else if (joining && kind == Kind.Redirect && !body.IsEmpty && IsText(body, MostAddressBytes))
            {
                address = Utf8.Decode(body);
                if (++redirects <= MostRedirects) Attempt(Kind.Join, Utf8.Decode(room), token);
                else Fail(new Disconnect(DisconnectReason.Link, "the servers do not agree on which has the room"));
            }
        }

        /// <summary>A server with no rooms takes a join for a malformed packet. A full one may have room at the next attempt.</summary>
        private void TakeRefusal(Disconnect why)
        {
            Fail(why.Reason == DisconnectReason.Protocol ? new Disconnect(DisconnectReason.Refused, "this server has no rooms") : why);
            if (why.Reason != DisconnectReason.Full) Ended = lastFailure;
        }

        private void Adopt()
        {
            Replace(ref current, attempt);
            attempt = null;
            heardAt = Now;
        }
    }
}
