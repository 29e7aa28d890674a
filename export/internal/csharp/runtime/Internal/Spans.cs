namespace Repwright.Internal
{
    using System;
    using System.Runtime.InteropServices;

    internal static class Spans
    {
        /// <summary>Stands in for the indexer, which the C# compiler cannot call in Debian's build of Mono.</summary>
        public static byte At(this ReadOnlySpan<byte> span, int index) => MemoryMarshal.GetReference(span.Slice(index, 1));
    }
}
