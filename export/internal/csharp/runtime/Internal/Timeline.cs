namespace Repwright.Internal
{
    using System;

    /// <summary>A spawn, a call or a removal, which waits for the shown time.</summary>
    internal sealed class ShownEvent
    {
        public ShownKind Kind;
        public long Tick;
        public Entity Entity;
        public RemoveReason Reason;

        /// <summary>Its arguments are in <see cref="Arguments"/>.</summary>
        public IncomingCall Call;
        public Cell Arguments;
    }

    internal enum ShownKind { Spawn, Call, Removal }

    /// <summary>Holds back events until the shown time reaches their ticks, and chooses the delay. Delays are in ticks.</summary>
    internal sealed class Timeline
    {
        /// <summary>The least seconds for which the delay allows for a slow object, once its updates have stopped.</summary>
        private const double IntervalMemory = 3;

        /// <summary>Ticks of delay that cover the wait for a frame, and one lost packet.</summary>
        private const int SpareTicks = 2;

        /// <summary>Beyond this many events that wait, the oldest are shown early.</summary>
        private const int MostWaiting = 1 << 16;

        private readonly Clock clock;
        private readonly double leastDelay, mostDelay;

        /// <summary>By tick, and then in order of arrival.</summary>
        private readonly Deque<ShownEvent> waiting = new Deque<ShownEvent>();

        /// <summary>The longest time between updates of a smoothed object: since the period's start, and in the period before.</summary>
        private long interval, intervalBefore;
        private double periodStart;

        public Timeline(Clock clock, double leastDelay, double mostDelay)
        {
            this.clock = clock;
            this.leastDelay = leastDelay;
            this.mostDelay = mostDelay;
        }

        public void NoteInterval(long ticks)
        {
            if (ticks <= mostDelay) interval = Math.Max(interval, ticks); // no delay within the cap would smooth a slower object
        }

        public void Add(ShownEvent added)
        {
            waiting.Push(added);
            for (int place = waiting.Count - 1; place > 0 && waiting[place - 1].Tick > added.Tick; place--)
            {
                waiting[place] = waiting[place - 1];
                waiting[place - 1] = added;
            }
        }

        /// <summary>Chooses the delay at which every smoothed object has a later state to move towards.</summary>
        public void Advance(double now, bool ended)
        {
            if (now - periodStart >= IntervalMemory)
            {
                intervalBefore = interval;
                interval = 0;
                periodStart = now;
            }
            double needed = Math.Max(1, Math.Max(interval, intervalBefore)) + SpareTicks + (Clock.JitterReach * clock.Now.Jitter);
            clock.WantedDelay = Floats.Clamp(needed, leastDelay, mostDelay);
            if (ended) clock.Now.Shown = Math.Max(clock.Now.Shown, clock.Newest);
        }

        /// <summary>Gives the next event that has fallen due, or null. Once the connection has ended, all have.</summary>
        public ShownEvent TakeDue(bool ended)
        {
            bool due = waiting.Count > 0 && (ended || waiting.Count > MostWaiting || waiting[0].Tick <= clock.ShownTick);
            return due ? waiting.Pop() : null;
        }
    }
}
