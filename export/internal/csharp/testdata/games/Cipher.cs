namespace Testing
{
    using System;
    using System.Linq;
    using Repwright.Internal;

    internal sealed class Cipher
    {
        /// <summary>Seals a text with the managed cipher, opens that, and tries to open it again with a bit flipped.</summary>
        public static object Seal(Json request)
        {
            var cipher = new ManagedCipher(request["Key"].Bytes);
            (byte[] nonce, byte[] associated, byte[] text) = (request["Nonce"].Bytes, request["Associated"].Bytes, request["Text"].Bytes);
            byte[] box = text.Concat(new byte[PacketCipher.TagBytes]).ToArray();
            cipher.Seal(nonce, associated, box.AsSpan(0, text.Length), box.AsSpan(text.Length));
            byte[] opened = box.ToArray();
            byte[] forged = box.ToArray();
            forged[request["Flip"].Long / 8 % forged.Length] ^= (byte)(1 << (int)(request["Flip"].Long % 8));
            return new
            {
                Box = box,
                Opened = cipher.Open(nonce, associated, opened.AsSpan(0, text.Length), opened.AsSpan(text.Length)) ? opened.Take(text.Length).ToArray() : null,
                Forged = cipher.Open(nonce, associated, forged.AsSpan(0, text.Length), forged.AsSpan(text.Length)),
            };
        }

        /// <summary>Gives the Poly1305 tag of some whole blocks.</summary>
        public static object Tag(Json request)
        {
            var mac = new Poly1305();
            byte[] tag = new byte[PacketCipher.TagBytes];
            mac.Start(request["Key"].Bytes);
            mac.AddPadded(request["Text"].Bytes);
            mac.Finish(tag);
            return tag;
        }
    }
}
