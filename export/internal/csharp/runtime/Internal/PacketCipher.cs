namespace Repwright.Internal
{
    using System;

    /// <summary>ChaCha20-Poly1305: the platform's where there is one, and otherwise <see cref="ManagedCipher"/>. A box is a text and then its tag.</summary>
    internal sealed class PacketCipher : IDisposable
    {
        public const int NonceBytes = 12;
        public const int TagBytes = 16;

        private readonly ManagedCipher managed;
#if NET6_0_OR_GREATER
        private readonly System.Security.Cryptography.ChaCha20Poly1305 platform;
#endif

        public PacketCipher(byte[] key)
        {
            managed = new ManagedCipher(key);
#if NET6_0_OR_GREATER
            if (System.Security.Cryptography.ChaCha20Poly1305.IsSupported) platform = new System.Security.Cryptography.ChaCha20Poly1305(key);
#endif
        }

        /// <summary>Encrypts the text in place, and writes the tag.</summary>
        public void Seal(byte[] nonce, byte[] associated, Span<byte> box)
        {
            Span<byte> text = box.Slice(0, box.Length - TagBytes);
#if NET6_0_OR_GREATER
            if (platform != null)
            {
                platform.Encrypt(nonce, text, text, box.Slice(text.Length), associated);
                return;
            }
#endif
            managed.Seal(nonce, associated, text, box.Slice(text.Length));
        }

        /// <summary>Decrypts the text in place, and gives whether it is authentic.</summary>
        public bool Open(byte[] nonce, byte[] associated, Span<byte> box)
        {
            Span<byte> text = box.Slice(0, box.Length - TagBytes);
#if NET6_0_OR_GREATER
            if (platform != null)
            {
                try
                {
                    platform.Decrypt(nonce, text, box.Slice(text.Length), text, associated);
                    return true;
                }
                catch (System.Security.Cryptography.CryptographicException)
                {
                    return false;
                }
            }
#endif
            return managed.Open(nonce, associated, text, box.Slice(text.Length));
        }

        public void Dispose()
        {
            managed.Erase();
#if NET6_0_OR_GREATER
            platform?.Dispose();
#endif
        }
    }
}
