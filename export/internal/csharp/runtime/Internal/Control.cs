namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Text;

    /// <summary>The first bytes of control packets. They are odd, and a data packet's is even.</summary>
    internal enum ControlKind { Goodbye = 5, Mismatch = 7, Offer = 9, Accepted = 11, Page = 13 }

    internal static class Goodbye
    {
        /// <summary>How often a goodbye is sent, since nothing acknowledges it.</summary>
        public const int Repeats = 3;

        private const int MostDetailCharacters = 256;

        public static void Write(BitWriter writer, Disconnect why)
        {
            byte[] detail = Encoding.UTF8.GetBytes(why.Detail.Substring(0, Math.Min(why.Detail.Length, MostDetailCharacters)));
            writer.WriteBits((ulong)ControlKind.Goodbye, 8);
            writer.WriteBits((ulong)why.Reason, 8);
            writer.WriteBits((ulong)detail.Length, 16);
            writer.WriteBytes(detail);
        }

        /// <summary>Gives null if the packet is no goodbye.</summary>
        public static Disconnect Parse(ReadOnlySpan<byte> packet)
        {
            bool wellFormed = packet.Length >= 4 && packet.At(0) == (byte)ControlKind.Goodbye && packet.At(2) + (packet.At(3) << 8) == packet.Length - 4;
            return wellFormed ? new Disconnect((DisconnectReason)packet.At(1), Utf8.DecodePrintable(packet.Slice(4))) : null;
        }
    }

    /// <summary>Begins a connection: it offers the client's schema, and collects the server's description or its refusal.</summary>
    internal sealed class Handshake
    {
        public const int MostTokenBytes = 1024;

        /// <summary>The schema to decode by, once that is known.</summary>
        public SchemaDef Server;

        /// <summary>Why the client cannot play with this server, once that is known.</summary>
        public Disconnect Refusal;

        /// <summary>The version of the server's schema, once it has accepted the client. It is 0 if that has none.</summary>
        public uint ServerVersion;

        private const int Wire = 2;
        private const int PageBytes = 1024;
        private const int MostMismatchPages = 64;

        private readonly OwnSchema own;
        private readonly byte[] token;
        private readonly SortedDictionary<int, (string Name, uint Digest)[]> mismatch = new SortedDictionary<int, (string, uint)[]>();

        // These are set once the server has accepted the client.
        private byte[] description;
        private bool[] hasPage;

        public Handshake(OwnSchema own, byte[] token)
        {
            this.own = own;
            this.token = token;
        }

        public void WriteOffer(BitWriter writer)
        {
            writer.WriteBits((ulong)ControlKind.Offer, 8);
            writer.WriteBits(Wire, 16);
            for (int i = 0; i < 8; i++) writer.WriteBits(Convert.ToByte(own.Identity.Fingerprint.Substring(2 * i, 2), 16), 8);
            writer.WriteBits(own.Def.Version, 32);
            writer.WriteBits(hasPage == null ? 0 : (ulong)Array.IndexOf(hasPage, false), 16);
            writer.WriteBits((ulong)token.Length, 16);
            writer.WriteBytes(token);
        }

        /// <summary>Reads a control packet other than a goodbye, and gives whether it shows that the server is there.</summary>
        public bool Read(BitReader reader)
        {
            var kind = (ControlKind)reader.ReadBits(8);
            if (kind == ControlKind.Page) return ReadPage(reader);
            if (kind == ControlKind.Accepted)
            {
                ReadAccepted(reader);
                return true;
            }
            Check.That(kind == ControlKind.Mismatch && description == null, "it is no control packet that a server sends now");
            ReadMismatch(reader);
            return false;
        }

        /// <summary>It may go on, with what later servers add.</summary>
        private void ReadAccepted(BitReader reader)
        {
            Check.That(reader.ReadBits(16) == Wire, "it accepts another wire than was offered");
            ulong version = reader.ReadBits(32);
            ulong size = reader.ReadBits(32);
            if (description != null) return;
            if (size > DescriptionInput.MostBytes)
            {
                Refusal = new Disconnect(DisconnectReason.Schema, "the server's description is over 4 MiB");
                return;
            }
            ServerVersion = (uint)version;
            description = new byte[size];
            hasPage = new bool[(size + PageBytes - 1) / PageBytes];
            if (size == 0) Settle(own.Def);
        }

        private bool ReadPage(BitReader reader)
        {
            if (description == null || Server != null) return false;
            int page = Check.AtMost(reader.ReadBits(16), hasPage.Length - 1);
            Span<byte> bytes = description.AsSpan(page * PageBytes, Math.Min(PageBytes, description.Length - (page * PageBytes)));
            Check.That(reader.Left == 8 * bytes.Length, "a page is not of its length");
            if (hasPage[page]) return false;
            reader.ReadBytes(bytes);
            hasPage[page] = true;
            if (Array.IndexOf(hasPage, false) >= 0) return true;
            try
            {
                Settle(own.ReadServer(description));
            }
            catch (Exception cause) // a game's serializer may throw anything
            {
                Refusal = new Disconnect(DisconnectReason.Schema, "the server's schema cannot be read: " + cause.Message);
            }
            return true;
        }

        private void Settle(SchemaDef server)
        {
            server.CustomLengths = ServerVersion > 0;
            Server = server;
        }

        private void ReadMismatch(BitReader reader)
        {
            int page = (int)reader.ReadBits(8);
            int pages = (int)reader.ReadBits(8);
            var parts = new (string Name, uint Digest)[reader.ReadBits(8)];
            for (int i = 0; i < parts.Length; i++)
            {
                uint digest = (uint)reader.ReadBits(32);
                byte[] name = new byte[reader.ReadBits(8)];
                reader.ReadBytes(name);
                parts[i] = (Utf8.DecodePrintable(name), digest);
            }
            Check.That(reader.Left == 0 && page < pages && pages <= MostMismatchPages && parts.Length > 0, "a mismatch has no such page");
            mismatch[page] = parts;
            if (mismatch.Count >= pages) Refusal = new Disconnect(DisconnectReason.Schema, "the server has a different schema: " + Differences());
        }

        private string Differences()
        {
            const int MostListed = 8;
            ILookup<string, uint> ours = own.Identity.Parts.ToLookup(part => part.Name, part => part.Digest);
            (string Name, uint Digest)[] theirs = mismatch.Values.SelectMany(page => page).ToArray();
            string[] differences = theirs
                .Where(part => !ours[part.Name].Contains(part.Digest))
                .Select(part => ours.Contains(part.Name) ? part.Name + " differs" : "only the server has " + part.Name)
                .Concat(ours.Select(part => part.Key).Except(theirs.Select(part => part.Name)).Select(name => "only this client has " + name))
                .ToArray();
            return string.Join(", ", differences.Take(MostListed)) + (differences.Length > MostListed ? $", and {differences.Length - MostListed} more" : "");
        }
    }
}
