// A game on the C# client, which does what each request asks. See csclient_test.go, which makes a copy for each schema.
namespace Schema
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Repwright;
    using Testing;

    internal sealed class Game
    {
        private const int MostReported = 4;

        private readonly List<string> events = new List<string>();
        private PipedLink link;
        private Client client;

        /// <summary>The last request to steer, and how many inputs it has made.</summary>
        private Json steering;
        private int steered;

        public object Open(Json request)
        {
            Json settings = request["settings"];
            var options = new ClientOptions { Timeline = settings["timeline"].Bool };
            if (!settings["delay_ms"].IsNull) options.Delay = TimeSpan.FromMilliseconds(settings["delay_ms"].Double);
            if (!settings["max_delay_ms"].IsNull) options.MaxDelay = TimeSpan.FromMilliseconds(settings["max_delay_ms"].Double);
            link = new PipedLink();
            client = new Client(link, options);
            client.Watch<Bolt>(bolt => Note("bolt_arrived", bolt), bolt =>
            {
                Note("bolt_shown", bolt);
                bolt.ShownRemoved += (_, why) => Note("bolt_" + NameOf(why), bolt);
            });
            return Steer(request);
        }

        public object Frame(Json request)
        {
            TimeSpan now = link.Arrive(request);
            client.Receive(now);
            while (client.NextInputDue())
            {
                if (steered < steering["count"].Long) ThingOf(steering).Move(steering["move"].Double, steering["fire"].Bool && steered == 0);
                steered++;
            }
            client.Send(now);
            return Report();
        }

        public object Steer(Json request)
        {
            steering = request;
            steered = 0;
            return Report();
        }

        public object Predict(Json _)
        {
            client.PredictSpawns<Bolt>((guess, real) => guess.Input == real.Input);
            client.Watch<Thing>(thing => thing.PredictMove += Move);
            return Report();
        }

        public object WatchItems(Json request)
        {
            client.Watch<Thing>(thing =>
            {
                thing.TagsItemChanged += (_, change) =>
                    Note("item", thing, $" {change.Kind.ToString().ToLowerInvariant()} {change.Key} {(change.Kind == ItemChangeKind.Removed ? change.Old : change.New)}");
                if (request["on_spawn"].Bool) thing.NotifyAll();
            });
            return Report();
        }

        public object Watch(Json request)
        {
            AddHandlers(request["in_first_hook"].Text);
            return Report();
        }

        public object Upload(Json request)
        {
            for (int i = 0; i < request["count"].Long; i++) ThingOf(request).Upload(new byte[1000]);
            return Report();
        }

        public object Forget(Json request)
        {
            client.Forget(ThingOf(request));
            return Report();
        }

        public object Close(Json _)
        {
            client.Dispose();
            return Report();
        }

        private static string NameOf(RemoveReason why) => why == RemoveReason.TornOff ? "torn_off" : why.ToString().ToLowerInvariant();

        private static string TargetOf(Thing thing) => thing.Target == null ? "" : $" target {thing.Target.Id}";

        private Thing ThingOf(Json request) => (Thing)client.Find((ulong)request["id"].Long);

        private void Note(string kind, Replica replica, string more = "") => events.Add($"{kind} {replica.Id}{more}");

        private void Move(Thing thing, ThingMoveArgs input, bool replayed)
        {
            if (!replayed) Note("input", thing);
            thing.Edit().X += input.By;
            if (thing.Target is Thing target) target.Edit().X += input.By;
            if (input.Fire && !thing.Alive) client.SpawnPredicted(new BoltFields { Input = thing.LastInput });
        }

        private void AddHandlers(string inFirstHook)
        {
            client.Watch<Thing>(thing =>
            {
                Note("spawn", thing, TargetOf(thing));
                thing.Updated += (_, _) => Note("update", thing, TargetOf(thing));
                thing.Removed += (_, why) => Note("remove", thing, " " + NameOf(why));
                thing.ShownRemoved += (_, why) => Note("shown_remove", thing, " " + NameOf(why));
                thing.Boom += (_, _, _) => Note("call", thing);
                thing.ShownBoom += (_, _, _) => Note("shown_call", thing);
                string action = inFirstHook;
                inFirstHook = null;
                if (action == "watch") AddHandlers(null);
                if (action == "close") client.Dispose();
            }, thing => Note("shown_spawn", thing));
        }

        private object Report()
        {
            string[] noted = events.ToArray();
            events.Clear();
            return new
            {
                Sent = link.TakeSent(),
                Events = noted,
                Shown = client.AllShown<Thing>().Take(MostReported).Select(thing => new
                {
                    thing.Id,
                    thing.Shown.X,
                    thing.Shown.Alive,
                    Target = thing.Shown.Target?.Id,
                    Friends = thing.Shown.Friends.Count(friend => friend != null),
                    thing.Shown.Trail,
                    Predicted = thing.Predicted.X,
                }),
                Bolts = client.AllShown<Bolt>().Select(bolt => bolt.Shown.X),
                Ended = client.Ended?.Detail,
                Objects = client.All<Thing>().Count,
                Replicated = client.All<Thing>().Count(thing => thing.IsReplicated),
                client.ShownTick,
                ShownMs = client.ShownTime.TotalMilliseconds,
                ServerMs = client.ServerTime.TotalMilliseconds,
                DelayMs = client.Delay.TotalMilliseconds,
                Settled = client.IsSettled,
                client.Stats.CallsDropped,
            };
        }
    }
}
