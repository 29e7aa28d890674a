namespace Repwright.Internal
{
    using System;
    using System.IO;
    using System.Linq;
    using System.Net;
    using System.Text;
    using System.Threading.Tasks;

    /// <summary>A netcode connect token, as a client reads it.</summary>
    internal sealed class ConnectToken
    {
        public const int Bytes = 2048;

        /// <summary>The connection request packet.</summary>
        public readonly byte[] Request;
        public readonly byte[] KeyToServer, KeyToClient;
        public readonly IPEndPoint[] Servers;

        /// <summary>How long the server may be silent. It is not positive for no limit.</summary>
        public readonly int TimeoutSeconds;

        private const string Version = "NETCODE 1.02\0";
        private const int NonceAndPrivateBytes = 24 + 1024;
        private const int KeyBytes = 32;
        private const int MostServers = 32;

        /// <summary>The version, the protocol's id, and a packet's prefix.</summary>
        private readonly byte[] associated;

        public ConnectToken(byte[] token)
        {
            Check.That(token?.Length == Bytes, "the connect token does not have 2,048 bytes");
            using var reader = new BinaryReader(new MemoryStream(token));
            byte[] versionAndProtocol = reader.ReadBytes(Version.Length + 8);
            Check.That(Encoding.ASCII.GetString(versionAndProtocol, 0, Version.Length) == Version, "the connect token is not of netcode 1.02");
            associated = versionAndProtocol.Append(default).ToArray();
            reader.ReadUInt64(); // when it was made
            Request = versionAndProtocol.Prepend(default).Concat(reader.ReadBytes(8 + NonceAndPrivateBytes)).ToArray();
            TimeoutSeconds = reader.ReadInt32();
            int count = reader.ReadInt32();
            Check.That(count >= 1 && count <= MostServers, "the connect token must name 1 to 32 servers");
            Servers = Enumerable.Range(0, count).Select(_ => new IPEndPoint(ReadAddress(reader), reader.ReadUInt16())).ToArray();
            KeyToServer = reader.ReadBytes(KeyBytes);
            KeyToClient = reader.ReadBytes(KeyBytes);
        }

        /// <summary>The associated data of a packet. It is valid until the next call.</summary>
        public byte[] AssociatedWith(byte prefix)
        {
            associated[associated.Length - 1] = prefix;
            return associated;
        }

        /// <summary>An IPv6 address is eight little-endian numbers.</summary>
        private static IPAddress ReadAddress(BinaryReader reader)
        {
            int type = reader.ReadByte();
            Check.That(type == 1 || type == 2, "the connect token has an address of an unknown type");
            byte[] bytes = reader.ReadBytes(type == 1 ? 4 : 16);
            var address = new IPAddress(type == 1 ? bytes : bytes.Select((_, i) => bytes[i ^ 1]).ToArray());
            return address.IsIPv4MappedToIPv6 ? address.MapToIPv4() : address;
        }
    }

    /// <summary>Asks an HTTPS server for a connect token.</summary>
    internal static class TokenRequest
    {
        private const int TimeoutMilliseconds = 15000;
        private const int MostErrorBytes = 200;

        public static Func<Task<byte[]>> For(string address, NetcodeOptions options)
        {
            bool valid = Uri.TryCreate(address?.Contains("://") == true ? address : "https://" + address, UriKind.Absolute, out Uri url);
            if (!valid) throw new ArgumentException($"\"{address}\" is neither a URL nor a host and a port.", nameof(address));
            if (url.Scheme != "https" && !(url.Scheme == "http" && url.IsLoopback))
            {
                throw new ArgumentException("A token holds the session's keys, so it must come over https.", nameof(address));
            }

#pragma warning disable SYSLIB0014 // HttpClient is in an assembly that a Mono project may lack.
            HttpWebRequest request = WebRequest.CreateHttp(url);
#pragma warning restore SYSLIB0014
            request.Method = "POST";
            request.ContentLength = 0;
            request.KeepAlive = false;
            request.AllowAutoRedirect = false;
            request.Timeout = request.ReadWriteTimeout = TimeoutMilliseconds;
            request.ServerCertificateValidationCallback = options.ValidateCertificate;
            foreach (string name in options.Headers.Keys) request.Headers[name] = options.Headers[name];
            return () => Task.FromResult(Fetch(request));
        }

        private static byte[] Fetch(HttpWebRequest request)
        {
            HttpWebResponse response;
            try
            {
                response = (HttpWebResponse)request.GetResponse();
            }
            catch (WebException cause) when (cause.Response is HttpWebResponse refusal)
            {
                response = refusal;
            }
            using (response)
            using (var reader = new BinaryReader(response.GetResponseStream()))
            {
                if (response.StatusCode == HttpStatusCode.OK) return reader.ReadBytes(ConnectToken.Bytes + 1);
                throw new IOException($"the request for a token got {(int)response.StatusCode}: {Utf8.DecodePrintable(reader.ReadBytes(MostErrorBytes)).Trim()}");
            }
        }
    }
}
