namespace Repwright.Internal
{
    using System;
    using System.Buffers.Binary;

    /// <summary>ChaCha20-Poly1305 by RFC 8439, for runtimes that lack it. No branch or index depends on a key or a text.</summary>
    internal sealed class ManagedCipher
    {
        private const int BlockBytes = 64;

        /// <summary>Four constants, the key, the block's counter and the nonce.</summary>
        private readonly uint[] state = { 0x61707865, 0x3320646e, 0x79622d32, 0x6b206574, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 };
        private readonly uint[] mixed = new uint[16];
        private readonly byte[] keyStream = new byte[BlockBytes];
        private readonly byte[] expectedTag = new byte[PacketCipher.TagBytes];
        private readonly Poly1305 mac = new Poly1305();

        public ManagedCipher(byte[] key) => ReadWords(key, 4);

        public void Seal(byte[] nonce, byte[] associated, Span<byte> text, Span<byte> tag)
        {
            ReadWords(nonce, 13);
            ApplyKeyStream(text);
            Authenticate(associated, text, tag);
        }

        public bool Open(byte[] nonce, byte[] associated, Span<byte> text, ReadOnlySpan<byte> tag)
        {
            ReadWords(nonce, 13);
            Authenticate(associated, text, expectedTag);
            int difference = 0;
            for (int i = 0; i < expectedTag.Length; i++) difference |= expectedTag[i] ^ tag.At(i);
            if (difference == 0) ApplyKeyStream(text);
            return difference == 0;
        }

        public void Erase() => state.AsSpan().Clear();

        private static uint Rotate(uint word, int bits) => (word << bits) | (word >> (32 - bits));

        private static void QuarterRound(ref uint a, ref uint b, ref uint c, ref uint d)
        {
            a += b;
            d = Rotate(d ^ a, 16);
            c += d;
            b = Rotate(b ^ c, 12);
            a += b;
            d = Rotate(d ^ a, 8);
            c += d;
            b = Rotate(b ^ c, 7);
        }

        private void ReadWords(byte[] bytes, int firstWord)
        {
            for (int i = 0; i < bytes.Length / 4; i++) state[firstWord + i] = BinaryPrimitives.ReadUInt32LittleEndian(bytes.AsSpan(4 * i));
        }

        private void MakeKeyStream(int block)
        {
            state[12] = (uint)block;
            uint[] x = mixed;
            state.CopyTo(x, 0);
            for (int round = 0; round < 10; round++)
            {
                for (int i = 0; i < 4; i++) QuarterRound(ref x[i], ref x[4 + i], ref x[8 + i], ref x[12 + i]);
                for (int i = 0; i < 4; i++) QuarterRound(ref x[i], ref x[4 + ((i + 1) & 3)], ref x[8 + ((i + 2) & 3)], ref x[12 + ((i + 3) & 3)]);
            }
            for (int i = 0; i < x.Length; i++) BinaryPrimitives.WriteUInt32LittleEndian(keyStream.AsSpan(4 * i), x[i] + state[i]);
        }

        /// <summary>Block 0 is for the tag's key, so the text starts with block 1.</summary>
        private void ApplyKeyStream(Span<byte> text)
        {
            for (int i = 0; i < text.Length; i++)
            {
                if (i % BlockBytes == 0) MakeKeyStream(1 + (i / BlockBytes));
                text[i] ^= keyStream[i % BlockBytes];
            }
        }

        private void Authenticate(byte[] associated, ReadOnlySpan<byte> cipherText, Span<byte> tag)
        {
            MakeKeyStream(0);
            mac.Start(keyStream);
            mac.AddPadded(associated);
            mac.AddPadded(cipherText);
            BinaryPrimitives.WriteUInt64LittleEndian(tag, (ulong)associated.Length); // the tag's room holds the lengths for a moment
            BinaryPrimitives.WriteUInt64LittleEndian(tag.Slice(8), (ulong)cipherText.Length);
            mac.AddPadded(tag);
            mac.Finish(tag);
        }
    }

    /// <summary>Poly1305, on numbers of five limbs of 26 bits, the lowest first.</summary>
    internal sealed class Poly1305
    {
        private const int BlockBytes = 16;
        private const int Limbs = 5;
        private const int LimbBits = 26;
        private const ulong LimbMask = (1 << LimbBits) - 1;

        private readonly ulong[] multiplier = new ulong[Limbs], sum = new ulong[Limbs], next = new ulong[Limbs];
        private readonly byte[] block = new byte[BlockBytes];
        private ulong padLow, padHigh;

        /// <summary>Takes a key of 32 bytes.</summary>
        public void Start(ReadOnlySpan<byte> key)
        {
            Split(WordOf(key, 0) & 0x0ffffffc0fffffff, WordOf(key, 1) & 0x0ffffffc0ffffffc, multiplier);
            padLow = WordOf(key, 2);
            padHigh = WordOf(key, 3);
            sum.AsSpan().Clear();
        }

        /// <summary>Adds some bytes, and zeros up to a whole block.</summary>
        public void AddPadded(ReadOnlySpan<byte> bytes)
        {
            for (int start = 0; start < bytes.Length; start += BlockBytes)
            {
                block.AsSpan().Clear();
                bytes.Slice(start, Math.Min(BlockBytes, bytes.Length - start)).CopyTo(block);
                Split(WordOf(block, 0), WordOf(block, 1), next);
                next[Limbs - 1] |= 1 << 24; // 2^128
                for (int i = 0; i < Limbs; i++) next[i] += sum[i];
                for (int i = 0; i < Limbs; i++)
                {
                    ulong limb = 0;
                    for (int j = 0; j < Limbs; j++) limb += next[j] * (j <= i ? multiplier[i - j] : 5 * multiplier[i - j + Limbs]); // 2^130 is 5
                    sum[i] = limb;
                }
                Reduce(sum);
            }
        }

        public void Finish(Span<byte> tag)
        {
            Reduce(sum);
            Reduce(sum);

            // The sum is now under 2^130. It is at least the prime if adding 5 carries out of the top.
            sum.CopyTo(next, 0);
            next[0] += 5;
            ulong subtracts = 0 - Carry(next);
            for (int i = 0; i < Limbs; i++) sum[i] = (next[i] & subtracts) | (sum[i] & ~subtracts);

            ulong low = sum[0] | (sum[1] << 26) | (sum[2] << 52);
            ulong high = (sum[2] >> 12) | (sum[3] << 14) | (sum[4] << 40);
            ulong paddedLow = low + padLow;
            ulong carried = ((low & padLow) | ((low | padLow) & ~paddedLow)) >> 63;
            BinaryPrimitives.WriteUInt64LittleEndian(tag, paddedLow);
            BinaryPrimitives.WriteUInt64LittleEndian(tag.Slice(8), high + padHigh + carried);
        }

        private static ulong WordOf(ReadOnlySpan<byte> bytes, int index) => BinaryPrimitives.ReadUInt64LittleEndian(bytes.Slice(8 * index));

        private static void Split(ulong low, ulong high, ulong[] limbs)
        {
            limbs[0] = low & LimbMask;
            limbs[1] = (low >> 26) & LimbMask;
            limbs[2] = ((low >> 52) | (high << 12)) & LimbMask;
            limbs[3] = (high >> 14) & LimbMask;
            limbs[4] = high >> 40;
        }

        /// <summary>Brings each limb within its bits, and gives what carries out of the top.</summary>
        private static ulong Carry(ulong[] limbs)
        {
            ulong carry = 0;
            for (int i = 0; i < Limbs; i++)
            {
                limbs[i] += carry;
                carry = limbs[i] >> LimbBits;
                limbs[i] &= LimbMask;
            }
            return carry;
        }

        /// <summary>Folds what is above 2^130 back in. That can leave the second limb a little over its bits.</summary>
        private static void Reduce(ulong[] limbs)
        {
            ulong top = Carry(limbs);
            limbs[0] += 5 * top;
            limbs[1] += limbs[0] >> LimbBits;
            limbs[0] &= LimbMask;
        }
    }
}
