namespace Repwright
{
    using System;

    /// <summary>A client's settings. Do not change them once the client is made.</summary>
    public sealed class ClientOptions
    {
        /// <summary>Goes to the server's accept function: 1,024 bytes at most.</summary>
        public ReadOnlyMemory<byte> Token { get; set; }

        /// <summary>How long the server may be silent.</summary>
        public TimeSpan Timeout { get; set; } = TimeSpan.FromSeconds(10);

        /// <summary>How far behind the newest state <c>smooth</c> fields are shown. Null means three ticks.</summary>
        public TimeSpan? Delay { get; set; }

        /// <summary>
        /// Shows everything from one moment: every field of <c>Shown</c>, the objects of <c>AllShown</c>, and the events that start
        /// with <c>Shown</c>. The delay then follows the link's jitter and the rate of <c>smooth</c> objects.
        /// </summary>
        public bool Timeline { get; set; }

        /// <summary>The most that the delay grows to on a timeline.</summary>
        public TimeSpan MaxDelay { get; set; } = TimeSpan.FromSeconds(0.5);

        /// <summary>How long what is shown takes to get about two thirds of the way to a corrected prediction.</summary>
        public TimeSpan Blend { get; set; } = TimeSpan.FromSeconds(0.1);
    }

    /// <summary>What a connection has carried so far.</summary>
    public struct LinkStats
    {
        /// <summary>Control packets are included.</summary>
        public long PacketsSent { get; internal set; }

        /// <summary>The transport's own headers are not included.</summary>
        public long BytesSent { get; internal set; }

        /// <summary>Duplicates and malformed ones are included.</summary>
        public long PacketsReceived { get; internal set; }

        /// <summary>The transport's own headers are not included.</summary>
        public long BytesReceived { get; internal set; }

        /// <summary>Each changed nothing, and counted as lost.</summary>
        public long PacketsMalformed { get; internal set; }

        /// <summary>Those that found no room in time or no object, and those that had not left when the connection ended.</summary>
        public long CallsDropped { get; internal set; }

        /// <summary>Smoothed.</summary>
        public TimeSpan RoundTrip { get; internal set; }
    }
}
