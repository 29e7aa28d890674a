namespace Repwright
{
    using System;
    using System.Buffers.Binary;
    using System.IO;
    using Repwright.Internal;

    /// <summary>Reads bits, lowest first. Bits that run out or break a rule throw an <see cref="InvalidDataException"/>.</summary>
    public sealed class BitReader
    {
        /// <summary>The fewest bits that <see cref="Peek"/> gives.</summary>
        private const int PeekBits = 56;

        private byte[] bytes = Array.Empty<byte>();

        internal BitReader()
        {
        }

        /// <summary>How many bits are unread.</summary>
        public int Left => End - Position;

        internal int Position { get; private set; }

        internal int End { get; set; }

        /// <summary>Reads an unsigned number in that many bits, up to 64.</summary>
        public ulong ReadBits(int count)
        {
            if (count > PeekBits) return ReadBits(32) | (ReadBits(count - 32) << 32);
            ulong next = Peek();
            Skip(count);
            return next & ((1UL << count) - 1);
        }

        /// <summary>Reads one bit.</summary>
        public bool ReadBool() => ReadBits(1) != 0;

        /// <summary>Reads what Go's <c>Writer.Uint</c> or <c>Writer.Ref</c> wrote.</summary>
        public ulong ReadUInt()
        {
            int length = ReadGolomb(0, 64);
            return length <= 1 ? (ulong)length : (1UL << (length - 1)) | ReadBits(length - 1);
        }

        /// <summary>Reads what Go's <c>Writer.Int</c> wrote.</summary>
        public long ReadInt() => Integers.Unzigzag(ReadUInt());

        /// <summary>Reads a length or a count, and refuses one above <paramref name="most"/>.</summary>
        public int ReadCount(int most) => Check.AtMost(ReadUInt(), most);

        /// <summary>Reads what Go's <c>Writer.Text</c> wrote, up to <paramref name="mostBytes"/> of UTF-8.</summary>
        public string ReadText(int mostBytes)
        {
            var text = new byte[ReadCount(Math.Min(mostBytes, Left / 8))];
            ReadBytes(text);
            return Utf8.Decode(text);
        }

        /// <summary>Fills a span with the next bytes.</summary>
        public void ReadBytes(Span<byte> into)
        {
            for (int i = 0; i < into.Length; i++) into[i] = (byte)ReadBits(8);
        }

        internal BitReader Reset(byte[] source, int bitCount)
        {
            bytes = source;
            Position = 0;
            End = bitCount;
            return this;
        }

        /// <summary>Gives the next bits without taking them. Those past the end mean nothing.</summary>
        internal ulong Peek()
        {
            int first = Position >> 3;
            ulong word = 0;
            if (first + 8 <= bytes.Length)
            {
                word = BinaryPrimitives.ReadUInt64LittleEndian(new ReadOnlySpan<byte>(bytes, first, 8));
            }
            else
            {
                for (int i = bytes.Length - 1; i >= first; i--) word = (word << 8) | bytes[i];
            }
            return word >> (Position & 7);
        }

        internal void Skip(int count)
        {
            Check.That((uint)count <= (uint)Left, "it ends early");
            Position += count;
        }

        /// <summary>Reads an Exp-Golomb number of that order.</summary>
        internal ulong ReadGolomb(int order)
        {
            int length = order;
            while (!ReadBool()) Check.That(++length <= 64, "a number is too long");
            ulong rest = ReadBits(length);
            Check.That(length < 64 || rest < 1UL << order, "a number is too long");
            return rest + (length < 64 ? 1UL << length : 0) - (1UL << order);
        }

        internal int ReadGolomb(int order, int most) => Check.AtMost(ReadGolomb(order), most);

        /// <summary>Reads a number from 0 to <paramref name="most"/>, in the fewest bits that hold that.</summary>
        internal int ReadUpTo(int most) => Check.AtMost(ReadBits(Integers.BitLength((ulong)Math.Max(most, 0))), most);

        /// <summary>Checks that only the zeros that pad a byte are left.</summary>
        internal void ReadEnd() => Check.That(Left < 8 && ReadBits(Left) == 0, "it goes on past its end");
    }
}
