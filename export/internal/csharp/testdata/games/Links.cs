namespace Testing
{
    using System;
    using System.Collections.Generic;
    using System.Diagnostics;
    using System.Linq;
    using System.Text;
    using System.Threading;
    using Repwright;
    using Steady;

    /// <summary>A game over real sockets.</summary>
    internal sealed class LinkGame
    {
        private readonly List<string> heard = new List<string>();
        private readonly List<CuttableLink> opened = new List<CuttableLink>();
        private Client client;
        private PacketLink link;

        public object Connect(Json request)
        {
            heard.Clear();
            opened.Clear();
            byte[] token = Encoding.UTF8.GetBytes(request["Token"].Text);
            string address = request["Address"].Text;
            link = request["Room"].IsNull ? Open(address) : new RoomLink(Open, address, request["Room"].Text, token);
            client = new Client(link, new ClientOptions { Token = token, Timeout = TimeSpan.FromSeconds(60) });
            client.Watch<Hero>(hero => hero.Heard += (_, said, _) => heard.Add(said.Text));
            return Until(() => client.IsSynced && client.All<Hero>().Any(hero => hero.IsOwned));

            PacketLink Open(string to)
            {
                var options = new NetcodeOptions { Headers = { ["Authorization"] = request["Authorization"].Text ?? "" } };
                if (!request["Certificate"].IsNull) options.ValidateCertificate = (_, sent, _, _) => sent.GetRawCertData().SequenceEqual(request["Certificate"].Bytes);
                opened.Add(new CuttableLink(request["Transport"].Text switch
                {
                    "udp" => new UdpLink(to),
                    "ws" => new WebSocketLink(new Uri("ws://" + to)),
                    _ => new NetcodeLink(to, options),
                }));
                return opened.Last();
            }
        }

        /// <summary>Makes a reliable call, and waits for its echo. It may first make every open link lose all its packets.</summary>
        public object Say(Json request)
        {
            opened.ForEach(open => open.IsCut |= request["Cut"].Bool);
            int before = heard.Count;
            client.All<Hero>().First(hero => hero.IsOwned).Say(request["Text"].Text);
            return Until(() => heard.Count > before);
        }

        public object Leave(Json _)
        {
            client.Dispose();
            return Until(() => true);
        }

        private object Until(Func<bool> done)
        {
            for (var waited = Stopwatch.StartNew(); client.Ended == null && !done() && waited.Elapsed.TotalSeconds < 90; Thread.Sleep(5)) client.Update();
            return new { client.IsSynced, Heard = heard, Links = opened.Count, (link as RoomLink)?.Room, client.Ended };
        }
    }
}
