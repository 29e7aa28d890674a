namespace Repwright
{
    using System;
    using System.Text;
    using Repwright.Internal;

    /// <summary>Writes what a <see cref="BitReader"/> reads.</summary>
    public sealed class BitWriter
    {
        private byte[] bytes = new byte[64];

        internal BitWriter()
        {
        }

        /// <summary>How many bits are written.</summary>
        public int Length { get; private set; }

        /// <summary>The bits so far, padded with zeros.</summary>
        internal ReadOnlySpan<byte> Bytes => new ReadOnlySpan<byte>(bytes, 0, (Length + 7) >> 3);

        /// <summary>Writes the lowest bits of a number, up to 64.</summary>
        public void WriteBits(ulong value, int count)
        {
            if ((Length + count) >> 3 >= bytes.Length) Array.Resize(ref bytes, bytes.Length * 2);
            while (count > 0)
            {
                int used = Length & 7;
                int taken = Math.Min(8 - used, count);
                int earlier = used == 0 ? 0 : bytes[Length >> 3];
                bytes[Length >> 3] = (byte)(earlier | (((int)value & ((1 << taken) - 1)) << used));
                value >>= taken;
                count -= taken;
                Length += taken;
            }
        }

        /// <summary>Writes one bit.</summary>
        public void WriteBool(bool value) => WriteBits(value ? 1UL : 0UL, 1);

        /// <summary>Writes what Go's <c>Reader.Uint</c>, <c>Reader.Count</c> or <c>Reader.Ref</c> reads.</summary>
        public void WriteUInt(ulong value)
        {
            int length = Integers.BitLength(value);
            WriteGolomb((ulong)length, 0);
            if (length > 1) WriteBits(value, length - 1);
        }

        /// <summary>Writes what Go's <c>Reader.Int</c> reads.</summary>
        public void WriteInt(long value) => WriteUInt(Integers.Zigzag(value));

        /// <summary>Writes what Go's <c>Reader.Text</c> reads.</summary>
        public void WriteText(string text)
        {
            byte[] encoded = Encoding.UTF8.GetBytes(text ?? "");
            WriteUInt((ulong)encoded.Length);
            WriteBytes(encoded);
        }

        /// <summary>Writes bytes, with no length.</summary>
        public void WriteBytes(ReadOnlySpan<byte> source)
        {
            for (int i = 0; i < source.Length; i++) WriteBits(source.At(i), 8);
        }

        internal BitWriter Clear()
        {
            Length = 0;
            return this;
        }

        /// <summary>Writes an Exp-Golomb number of that order. It must be under 2^63.</summary>
        internal void WriteGolomb(ulong value, int order)
        {
            ulong raised = value + (1UL << order);
            int length = Integers.BitLength(raised) - 1;
            WriteBits(0, length - order);
            WriteBool(true);
            WriteBits(raised, length);
        }

        internal void WriteUpTo(int value, int most) => WriteBits((ulong)value, Integers.BitLength((ulong)most));

        internal void Copy(BitReader source, int count)
        {
            for (; count > 0; count -= 32) WriteBits(source.ReadBits(Math.Min(count, 32)), Math.Min(count, 32));
        }

        internal void Append(ReadOnlySpan<byte> source, int count)
        {
            for (int i = 0; i * 8 < count; i++) WriteBits(source.At(i), Math.Min(count - (i * 8), 8));
        }

        internal void Append(BitWriter other) => Append(other.Bytes, other.Length);

        /// <summary>Points a reader at the bits so far. It is valid until the next write.</summary>
        internal BitReader ReadWith(BitReader reader) => reader.Reset(bytes, Length);
    }
}
