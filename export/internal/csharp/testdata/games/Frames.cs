namespace Testing
{
    using System;
    using System.Diagnostics;
    using Repwright;

    /// <summary>Measures each frame of a game: the bytes that it allocates, and its time.</summary>
    internal abstract class MeasuredGame
    {
        protected readonly PipedLink Link = new PipedLink();

        protected abstract ReplicationClient Client { get; }

        /// <summary>Counts what the game was told, and what it drew.</summary>
        protected long Work { get; set; }

        public object Frame(Json request)
        {
            TimeSpan now = Link.Arrive(request);
            long allocated = GC.GetAllocatedBytesForCurrentThread();
            long started = Stopwatch.GetTimestamp();
            Client.Receive(now);
            Play();
            Client.Send(now);
            double seconds = (Stopwatch.GetTimestamp() - started) / (double)Stopwatch.Frequency;
            allocated = GC.GetAllocatedBytesForCurrentThread() - allocated;
            return new { Sent = Link.TakeSent(), Allocated = allocated, Seconds = seconds, Work, Client.Ended };
        }

        protected abstract void Play();
    }

    /// <summary>Reads the position of every object.</summary>
    internal sealed class RoomGame : MeasuredGame
    {
        private readonly Room.Client client;

        public RoomGame() => client = new Room.Client(Link);

        protected override ReplicationClient Client => client;

        protected override void Play()
        {
            foreach (Room.Unit unit in client.All<Room.Unit>()) Work += unit.Position.X != 0 ? 1 : 0;
        }
    }

    /// <summary>Draws on a timeline, predicts, calls, and handles every kind of event.</summary>
    internal sealed class SteadyGame : MeasuredGame
    {
        private readonly Steady.Client client;

        public SteadyGame()
        {
            client = new Steady.Client(Link, new ClientOptions { Timeline = true });
            client.Watch<Steady.Hero>(hero =>
            {
                hero.Updated += (_, _) => Work++;
                hero.AimChanged += (_, _) => Work++;
                hero.BagItemChanged += (_, _) => Work++;
                hero.ScoresItemChanged += (_, _) => Work++;
                hero.Heard += (_, _, _) => Work++;
                hero.ShownHeard += (_, _, _) => Work++;
                hero.PredictMove += (moved, input, _) => moved.Edit().Position += input.Step;
            });
        }

        protected override ReplicationClient Client => client;

        protected override void Play()
        {
            foreach (Steady.Bolt bolt in client.AllShown<Steady.Bolt>()) Work += bolt.Shown.Position.X > 0 ? 1 : 0;
            foreach (Steady.Hero hero in client.AllShown<Steady.Hero>())
            {
                Work += hero.Shown.Bag.Count;
                if (!hero.IsOwned) continue;
                while (client.NextInputDue()) hero.Move(new Vec2(0.5, 0));
                hero.Say("hello");
            }
        }
    }
}
