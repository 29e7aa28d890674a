namespace Repwright
{
    using System;
    using System.Diagnostics;

    /// <summary>Carries one connection's packets. It may lose, delay, repeat and reorder them, but must not alter them or block.</summary>
    public abstract class PacketLink : IDisposable
    {
        /// <summary>The size of the longest packet.</summary>
        public const int MostPacketBytes = 1200;

        /// <summary>Why nothing more will arrive, or null while something may.</summary>
        public Disconnect Ended { get; protected set; }

        /// <summary>Whether the packets were another client's. The client then sends nothing, and does not check what they acknowledge.</summary>
        public virtual bool IsRecording => false;

        /// <summary>How much longer than its timeout the client waits, because the link may reconnect.</summary>
        public virtual TimeSpan Grace => TimeSpan.Zero;

        /// <summary>In seconds, since any fixed moment.</summary>
        internal static double Now => Stopwatch.GetTimestamp() / (double)Stopwatch.Frequency;

        /// <summary>Sends a packet, or drops it. The bytes are valid only during the call.</summary>
        public abstract void Send(ReadOnlySpan<byte> packet);

        /// <summary>Copies the next packet that has arrived into a buffer, and gives its length; or 0 if there is none.</summary>
        public abstract int Receive(Span<byte> buffer);

        /// <summary>Says goodbye, and frees what the link holds. It may be called more than once.</summary>
        public void Dispose()
        {
            Dispose(true);
            Ended ??= new Disconnect(DisconnectReason.Closed, "the link was closed");
            GC.SuppressFinalize(this);
        }

        /// <inheritdoc cref="Dispose()"/>
        protected virtual void Dispose(bool disposing)
        {
        }
    }
}
