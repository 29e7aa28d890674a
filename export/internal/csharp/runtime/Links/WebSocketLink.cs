namespace Repwright
{
    using System;
    using System.Collections.Generic;
    using System.Net.WebSockets;
    using System.Threading;
    using System.Threading.Tasks;
    using Repwright.Internal;

    /// <summary>A link over a WebSocket, for networks that block UDP. The socket is read and written on other threads.</summary>
    public sealed class WebSocketLink : PacketLink
    {
        /// <summary>A full queue drops its oldest packet.</summary>
        private const int MostQueued = 1024;

        /// <summary>In seconds: how long a packet may wait to be written before it is too old to be of use.</summary>
        private const double ShelfLife = 0.5;
        private const int TryAgainLater = 1013;

        private static readonly TimeSpan ClosePatience = TimeSpan.FromSeconds(2);

        /// <summary>It guards the queues, the buffers and the ending.</summary>
        private readonly object gate = new object();
        private readonly Queue<(byte[] Bytes, int Length, double At)> incoming = new Queue<(byte[], int, double)>(), outgoing = new Queue<(byte[], int, double)>();
        private readonly Pool<byte[]> buffers = new Pool<byte[]>(() => new byte[MostPacketBytes]);

        /// <summary>It completes when the writer has something to do.</summary>
        private TaskCompletionSource<bool> wakeWriter = NewSignal();
        private readonly TaskCompletionSource<bool> closing = NewSignal();
        private Disconnect ending;
        private bool open;

        /// <summary>Starts to connect to a URL such as <c>"wss://example.com/play"</c>. A failure ends the link.</summary>
        /// <param name="url">Its scheme is ws or wss.</param>
        /// <param name="configure">It may set headers, a proxy and the like.</param>
        public WebSocketLink(Uri url, Action<ClientWebSocketOptions> configure = null)
        {
            var socket = new ClientWebSocket();
            configure?.Invoke(socket.Options);
            _ = Task.Run(() => RunAsync(socket, url));
        }

        /// <inheritdoc/>
        public override void Send(ReadOnlySpan<byte> packet)
        {
            lock (gate)
            {
                if (!open || Ended != null) return;
                Enqueue(outgoing, packet);
                wakeWriter.TrySetResult(true);
            }
        }

        /// <inheritdoc/>
        public override int Receive(Span<byte> buffer)
        {
            lock (gate)
            {
                if (incoming.Count > 0) return Dequeue(incoming, buffer);
                Ended ??= ending;
                return 0;
            }
        }

        /// <inheritdoc/>
        protected override void Dispose(bool disposing)
        {
            lock (gate)
            {
                closing.TrySetResult(true);
                wakeWriter.TrySetResult(true);
            }
            base.Dispose(disposing);
        }

        private static TaskCompletionSource<bool> NewSignal() => new TaskCompletionSource<bool>(TaskCreationOptions.RunContinuationsAsynchronously);

        private static Disconnect EndOf(WebSocketReceiveResult close) => (int?)close.CloseStatus switch
        {
            (int)WebSocketCloseStatus.NormalClosure or (int)WebSocketCloseStatus.EndpointUnavailable => new Disconnect(DisconnectReason.Closed, "the server closed the link"),
            TryAgainLater => new Disconnect(DisconnectReason.Full, "the server is full"),
            _ => new Disconnect(DisconnectReason.Link, $"the WebSocket closed with code {(int?)close.CloseStatus}"),
        };

        private void Enqueue(Queue<(byte[] Bytes, int Length, double At)> queue, ReadOnlySpan<byte> packet)
        {
            byte[] bytes = queue.Count == MostQueued ? queue.Dequeue().Bytes : buffers.Take();
            packet.CopyTo(bytes);
            queue.Enqueue((bytes, packet.Length, Now));
        }

        private int Dequeue(Queue<(byte[] Bytes, int Length, double At)> queue, Span<byte> buffer)
        {
            (byte[] bytes, int length, _) = queue.Dequeue();
            bytes.AsSpan(0, length).CopyTo(buffer);
            buffers.Return(bytes);
            return length;
        }

        private async Task RunAsync(ClientWebSocket socket, Uri url)
        {
            using (socket)
            {
                Task<Disconnect> reading = ReadAsync(socket, url);
                await Task.WhenAny(reading, closing.Task).ConfigureAwait(false);
                await Task.WhenAny(reading, Task.Delay(ClosePatience)).ConfigureAwait(false);
                Disconnect why = reading.IsCompleted ? await reading.ConfigureAwait(false) : null;
                lock (gate) ending = why;
            }
        }

        private async Task<Disconnect> ReadAsync(ClientWebSocket socket, Uri url)
        {
            try
            {
                await socket.ConnectAsync(url, CancellationToken.None).ConfigureAwait(false);
                lock (gate) open = true;
                _ = WriteAsync(socket);
                byte[] message = new byte[MostPacketBytes + 1];
                for (int length = 0; ;)
                {
                    var rest = new ArraySegment<byte>(message, length, message.Length - length);
                    WebSocketReceiveResult part = await socket.ReceiveAsync(rest, CancellationToken.None).ConfigureAwait(false);
                    if (part.MessageType == WebSocketMessageType.Close) return EndOf(part);
                    length += part.Count;
                    Check.That(part.MessageType == WebSocketMessageType.Binary && length <= MostPacketBytes, "a message is no packet");
                    if (!part.EndOfMessage || length == 0) continue;
                    lock (gate) Enqueue(incoming, message.AsSpan(0, length));
                    length = 0;
                }
            }
            catch (Exception cause)
            {
                return new Disconnect(DisconnectReason.Link, cause.GetBaseException().Message);
            }
        }

        /// <summary>Writes what is queued, and a goodbye once the link is disposed. The reader reports any failure.</summary>
        private async Task WriteAsync(ClientWebSocket socket)
        {
            byte[] message = new byte[MostPacketBytes];
            try
            {
                for (int length; (length = TakeOutgoing(message, out Task wake)) > 0 || wake != null;)
                {
                    var packet = new ArraySegment<byte>(message, 0, length);
                    await (wake ?? socket.SendAsync(packet, WebSocketMessageType.Binary, true, CancellationToken.None)).ConfigureAwait(false);
                }
                await socket.CloseOutputAsync(WebSocketCloseStatus.NormalClosure, "", CancellationToken.None).ConfigureAwait(false);
            }
            catch (Exception)
            {
                socket.Abort();
            }
        }

        /// <summary>Gives the length of the next packet to write. With none, it gives what to wait for, unless the link is closing.</summary>
        private int TakeOutgoing(byte[] message, out Task wake)
        {
            lock (gate)
            {
                wake = null;
                while (outgoing.Count > 0 && Now - outgoing.Peek().At > ShelfLife) buffers.Return(outgoing.Dequeue().Bytes);
                if (outgoing.Count > 0) return Dequeue(outgoing, message);
                if (closing.Task.IsCompleted) return 0;
                wakeWriter = NewSignal();
                wake = wakeWriter.Task;
                return 0;
            }
        }
    }
}
