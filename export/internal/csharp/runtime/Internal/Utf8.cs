namespace Repwright.Internal
{
    using System;
    using System.Text;

    internal static class Utf8
    {
        public static string Decode(ReadOnlySpan<byte> text) => text.IsEmpty ? "" : Encoding.UTF8.GetString(text);

        /// <summary>Keeps a peer's text from steering the console that shows it.</summary>
        public static string DecodePrintable(ReadOnlySpan<byte> text)
        {
            return new string(Array.ConvertAll(Decode(text).ToCharArray(), c => char.IsControl(c) ? ' ' : c));
        }

        public static bool IsValid(ReadOnlySpan<byte> text)
        {
            for (int size; !text.IsEmpty; text = text.Slice(size))
            {
                size = FirstCharacterSize(text);
                if (size == 0) return false;
            }
            return true;
        }

        /// <summary>Gives the whole characters among the first bytes of some text.</summary>
        public static Value Cut(ReadOnlySpan<byte> text, int mostBytes, Scratch scratch)
        {
            text = text.Slice(0, Math.Min(text.Length, mostBytes));
            Span<byte> kept = scratch.Text(text.Length).Bytes;
            int length = 0;
            for (int size; !text.IsEmpty; text = text.Slice(Math.Max(size, 1)))
            {
                size = FirstCharacterSize(text);
                text.Slice(0, size).CopyTo(kept.Slice(length));
                length += size;
            }
            return scratch.Text(kept.Slice(0, length));
        }

        public static bool StartsCharacter(byte next) => (next & 0xc0) != 0x80;

        /// <summary>Gives 0 if the text starts with no character.</summary>
        private static int FirstCharacterSize(ReadOnlySpan<byte> text)
        {
            int first = text.At(0);
            if (first < 0x80) return 1;
            int size = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
            if (first < 0xc2 || first > 0xf4 || text.Length < size) return 0;
            int code = first & (0x7f >> size);
            for (int i = 1; i < size; i++)
            {
                if (StartsCharacter(text.At(i))) return 0;
                code = (code << 6) | (text.At(i) & 0x3f);
            }
            int least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
            bool surrogate = code >= 0xd800 && code <= 0xdfff;
            return code < least || code > 0x10ffff || surrogate ? 0 : size;
        }
    }
}
