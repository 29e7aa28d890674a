namespace Arena
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using System.Threading;
    using Repwright;
    using Testing;

    /// <summary>Runs the bot over netcode for csharp_test.go.</summary>
    internal sealed class BotGame
    {
        private readonly List<CuttableLink> links = new List<CuttableLink>();
        private readonly HashSet<Bolt> guesses = new HashSet<Bolt>();
        private Bot bot;

        public object Join(Json request)
        {
            var options = new NetcodeOptions { ValidateCertificate = (_, sent, _, _) => sent.GetRawCertData().SequenceEqual(request["Certificate"].Bytes) };
            links.Clear();
            guesses.Clear();
            bot?.Dispose();
            bot = new Bot(Open, request["Address"].Text, "sharp");
            bot.Client.Watch<Bolt>(shown: bolt =>
            {
                if (bolt.Id == 0) guesses.Add(bolt);
            });
            return Play(request);

            PacketLink Open(string address)
            {
                links.Add(new CuttableLink(new NetcodeLink(address, options)));
                return links.Last();
            }
        }

        public object Cut(Json request)
        {
            links.ForEach(link => link.IsCut = true);
            return Play(request);
        }

        /// <summary>Plays a few frames.</summary>
        public object Play(Json _)
        {
            for (int frame = 0; frame < 3; frame++, Thread.Sleep(10)) bot.Update();
            return new
            {
                Pawn = bot.Client.All<Pawn>().FirstOrDefault(pawn => pawn.IsOwned)?.Id,
                bot.Client.All<Score>().FirstOrDefault(score => score.Name == "sharp")?.Kills,
                Links = links.Count,
                Matched = guesses.Count(bolt => bolt.Id != 0),
                Malformed = bot.Client.Stats.PacketsMalformed,
                bot.Client.Ended,
            };
        }
    }
}
