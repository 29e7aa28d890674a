namespace Repwright.Internal
{
    using System;

    /// <summary>Moves a client's packets, from its first offer to its goodbye. Times are in seconds.</summary>
    internal sealed class Connection
    {
        public Action OnConnected, OnSynced;
        public Action<string> OnRefused;
        public Action<Disconnect> OnEnded;

        private const double OfferEvery = 0.1;
        private const double KeepAliveEvery = 0.25;

        /// <summary>However often the game sends, this keeps it to half of what a server takes for a flood.</summary>
        private const double PacketEvery = 0.002;
        private const int MostPacketsAFrame = 4;

        /// <summary>With this many packets of unknown fate, only bare headers are sent.</summary>
        private const int StalledAt = 512;

        /// <summary>This many malformed packets, with no data accepted between them, end the connection.</summary>
        private const int MalformedRun = 16;

        private readonly World world;
        private readonly PacketLink link;
        private readonly ClientOptions options;
        private readonly Handshake handshake;
        private readonly Channel channel;
        private readonly PacketReader contents;
        private readonly Inbox inbox = new Inbox();
        private readonly BitReader reader = new BitReader();
        private readonly BitWriter writer = new BitWriter();

        private LinkStats stats;
        private bool started, receiving, endAnnounced;
        private int malformedInARow;
        private double heardAt = double.NaN, sentAt = double.NegativeInfinity;

        public Connection(World world, PacketLink link, ClientOptions options)
        {
            this.world = world;
            this.link = link;
            this.options = options;
            handshake = new Handshake(world.Schema, options.Token.ToArray());
            channel = new Channel(link.IsRecording);
            contents = new PacketReader(world);
            world.Start(world.Schema.Def, options);
        }

        public Disconnect Ended { get; private set; }

        public bool IsConnected => started && Ended == null;

        public bool IsSynced { get; private set; }

        public uint ServerVersion => handshake.ServerVersion;

        public LinkStats Stats
        {
            get
            {
                stats.CallsDropped = world.CallsDropped + world.Outbox.Expired;
                stats.RoundTrip = ReplicationClient.FromSeconds(channel.RoundTrip);
                return stats;
            }
        }

        public void Receive(double now)
        {
            if (Ended != null || receiving) return;
            receiving = true;
            try
            {
                if (double.IsNaN(heardAt)) heardAt = now;
                world.BeginFrame(now);
                inbox.Fill(link);
                for (int i = 0; i < inbox.Count; i++) inbox[i].Rank = RankOf(inbox[i]);
                inbox.Sort();
                for (int i = 0; i < inbox.Count && Ended == null; i++) Take(inbox[i], now);
                if (link.Ended != null) End(link.Ended, false);
                double patience = (options.Timeout + link.Grace).TotalSeconds;
                if (now - heardAt > patience) TimeOut(patience);
                world.EndFrame(now, inbox.Count > 0);
            }
            finally
            {
                receiving = false;
            }
            AnnounceEnd();
        }

        public void Send(double now)
        {
            if (Ended != null || link.IsRecording) return;
            double quiet = now - sentAt;
            if (!started)
            {
                if (quiet < OfferEvery) return;
                handshake.WriteOffer(writer.Clear());
                Transmit(now);
                return;
            }
            Outbox outbox = world.Outbox;
            world.Inputs.QueueBatches();
            outbox.Expire(now);

            // The loss of a fragment is known only when a later packet arrives.
            bool probing = outbox.Stream.PendingBits > 0 && quiet >= 1.0 / world.Clock.TickRate;
            for (int n = 0; n < MostPacketsAFrame && quiet >= (n + 1) * PacketEvery && channel.InFlight < Channel.Window - 1; n++)
            {
                bool flowing = channel.InFlight < StalledAt;
                bool owed = n == 0 && (quiet >= KeepAliveEvery || (flowing && (channel.OwesAck || probing)));
                if (!owed && !(flowing && outbox.IsReady)) return;
                SendData(now, n, flowing);
            }
        }

        public void Close()
        {
            if (IsConnected) world.Inputs.QueueBatches();
            for (int n = 0; IsConnected && world.Outbox.IsReady && channel.InFlight < StalledAt; n++) SendData(sentAt, n, true);
            End(new Disconnect(DisconnectReason.Closed, "the client left"), true);
            if (!receiving) world.Rethrow();
        }

        /// <summary>The handshake comes first, since data means nothing before it. Then comes data in order, and last a goodbye.</summary>
        private int RankOf(Inbox.Packet packet)
        {
            if (!packet.IsControl) return packet.Length < 2 ? Channel.Window + 1 : channel.LeadOf(reader.Reset(packet.Bytes, 0).Peek());
            if (started || packet.Bytes[0] == (byte)ControlKind.Goodbye) return Channel.Window + 1;
            return packet.Bytes[0] == (byte)ControlKind.Accepted ? -2 : -1;
        }

        private void Take(Inbox.Packet packet, double now)
        {
            stats.PacketsReceived++;
            stats.BytesReceived += packet.Length;
            reader.Reset(packet.Bytes, 8 * packet.Length);
            bool accepted = false;
            try
            {
                using Scratch.Scope scope = world.Scratch.Open();
                if (packet.IsControl)
                {
                    TakeControl(packet, now);
                    return;
                }
                if (!started) return;
                Check.That(packet.Length >= 2 && packet.Length <= PacketLink.MostPacketBytes, "it is not of a packet's size");
                int lead = channel.LeadOf(reader.Peek());
                if (lead == 0) return;
                contents.Read(reader, channel.ReadHeader(reader, lead));
                accepted = true;
                Accept(now);
            }
            catch (Exception cause) // a game's serializer may throw anything
            {
                Refuse(cause, accepted);
            }
        }

        private void TakeControl(Inbox.Packet packet, double now)
        {
            Disconnect goodbye = Goodbye.Parse(packet.Bytes.AsSpan(0, packet.Length));
            if (goodbye != null)
            {
                End(goodbye, false);
                return;
            }
            if (handshake.Read(reader)) heardAt = now;
            if (handshake.Refusal != null) End(handshake.Refusal, true);
            if (started || handshake.Server == null) return;
            world.Start(handshake.Server, options);
            started = true;
            channel.OwesAck |= handshake.Server != world.Schema.Def; // a server that described itself waits for a data packet
            world.Guard(handler => handler(), OnConnected);
        }

        private void Accept(double now)
        {
            channel.Accept(contents.Header, now, world.Outbox.Stream);
            world.Clock.Observe(contents.Header.Tick, channel.RoundTrip);
            world.RoundTrip = channel.RoundTrip;
            world.Version++;
            malformedInARow = 0;
            heardAt = now;
            contents.Accept();
            world.Apply(contents);
            if (IsSynced || !contents.Synced) return;
            IsSynced = true;
            world.Guard(handler => handler(), OnSynced);
        }

        /// <summary>What has been accepted has been acknowledged, so it cannot count as lost.</summary>
        private void Refuse(Exception cause, bool accepted)
        {
            string detail = (accepted ? "a reliable message" : $"bit {reader.Position} of a packet") + " is malformed: " + cause.Message;
            if (!accepted) stats.PacketsMalformed++;
            world.Guard(OnRefused, detail);
            if (accepted || ++malformedInARow == MalformedRun) End(new Disconnect(DisconnectReason.Protocol, detail), true);
        }

        /// <summary>Sends the nth packet of a frame. Each kind of call goes first in every other one, so that neither starves.</summary>
        private void SendData(double now, int n, bool withCalls)
        {
            long tick = world.Clock.ShownTick;
            channel.WriteHeader(writer.Clear(), tick, n == 0, now);
            if (withCalls) world.Outbox.Pack(writer, channel.LastSeq, tick, n % 2 == 0);
            world.Corrections.Pack(writer);
            writer.WriteBool(false);
            Transmit(now);
        }

        private void Transmit(double now)
        {
            sentAt = now;
            stats.PacketsSent++;
            stats.BytesSent += writer.Bytes.Length;
            link.Send(writer.Bytes);
        }

        private void TimeOut(double patience) => End(new Disconnect(DisconnectReason.Timeout, FormattableString.Invariant($"the server was silent for {patience} s")), true);

        private void End(Disconnect why, bool sayGoodbye)
        {
            if (Ended != null) return;
            Ended = why;
            world.Ended = true;
            world.CallsDropped += world.Outbox.Unsent;
            Goodbye.Write(writer.Clear(), why);
            for (int i = 0; sayGoodbye && i < Goodbye.Repeats; i++) Transmit(sentAt);
            link.Dispose();
            AnnounceEnd();
        }

        /// <summary>A frame that is under way is finished first, so that this is the last event.</summary>
        private void AnnounceEnd()
        {
            if (Ended == null || receiving || endAnnounced) return;
            endAnnounced = true;
            world.Guard(OnEnded, Ended);
        }
    }
}
