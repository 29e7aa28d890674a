namespace Repwright
{
    /// <summary>Why a connection ended. A newer server may give a number that is not listed here.</summary>
    public enum DisconnectReason
    {
        /// <summary>One side chose to end it.</summary>
        Closed,

        /// <summary>The other side went silent.</summary>
        Timeout,

        /// <summary>The game did not accept the client.</summary>
        Refused,

        /// <summary>The two sides have different schemas.</summary>
        Schema,

        /// <summary>The two sides speak different wires.</summary>
        Version,

        /// <summary>The server has as many clients as it takes.</summary>
        Full,

        /// <summary>Too much reliable data was waiting.</summary>
        Overflow,

        /// <summary>One side sent what it may not.</summary>
        Protocol,

        /// <summary>The client sent too many packets.</summary>
        Flood,

        /// <summary>The transport failed.</summary>
        Link,

        /// <summary>The client's schema is older than the server's <c>oldest_version</c>.</summary>
        OldVersion,
    }

    /// <summary>The end of a connection.</summary>
    public sealed class Disconnect
    {
        /// <summary>Makes one, for a link of your own.</summary>
        public Disconnect(DisconnectReason reason, string detail)
        {
            Reason = reason;
            Detail = detail ?? "";
        }

        /// <summary>The cause, for code.</summary>
        public DisconnectReason Reason { get; }

        /// <summary>The cause, for people. It may be the server's words, so show it as plain text.</summary>
        public string Detail { get; }

        /// <inheritdoc/>
        public override string ToString() => Reason + ": " + Detail;
    }
}
