namespace Repwright.Internal
{
    using System;

    /// <summary>Estimates the server's time and pace from when its ticks arrive. No reading goes back. Times are in seconds.</summary>
    internal sealed class Clock
    {
        /// <summary>How many times the mean error a late packet is expected to be.</summary>
        public const double JitterReach = 3;

        public Reading Now;

        /// <summary>The newest tick that has arrived, or -1.</summary>
        public long Newest = -1;

        /// <summary>In ticks.</summary>
        public double WantedDelay;

        /// <summary>How long the estimate takes to follow a change in when packets arrive.</summary>
        private const double FollowTime = 0.33;

        /// <summary>Each correction is spread over several frames, so that motion stays even.</summary>
        private const double BlendTime = 0.1;

        /// <summary>The most that one packet counts for, however long the silence before it.</summary>
        private const double LongestGap = 0.25;

        /// <summary>How far out the estimate must be, beyond the usual jitter, to be replaced and not corrected.</summary>
        private const double SnapError = 0.15;

        /// <summary>How far the estimate runs past the newest tick. A silent server may have stopped.</summary>
        private const double LongestSilence = 1;

        /// <summary>The bounds of the server's pace, as a share of its tick rate.</summary>
        private const double SlowestPace = 0.05, FastestPace = 4;

        /// <summary>The delay and the latency change by at most these shares of the time that passes.</summary>
        private const double DelayRise = 0.2, DelayFall = 0.05, LatencyDrift = 0.05;

        /// <summary>In ticks.</summary>
        private const double RoundingError = 1e-3;

        /// <summary>Each packet works <see cref="Now"/> out again from this, so a frame counts once however many packets it brings.</summary>
        private Reading lastFrame;

        /// <summary>One way, in ticks.</summary>
        private double latency;

        public int TickRate { get; private set; }

        public long ShownTick => WholeTick(Now.Shown);

        /// <summary>The shown time as a call carries it, in 64ths of a tick.</summary>
        public long ShownMoment => (long)((Now.Shown + RoundingError) * (1 << Outbox.FractionBits));

        /// <summary>Rounds down, but not by a whole tick for a rounding error.</summary>
        public static long WholeTick(double ticks) => (long)Math.Floor(ticks + RoundingError);

        /// <summary>Sets the server's tick rate, and the delay in ticks. No tick may have arrived yet.</summary>
        public void Start(int tickRate, double delay)
        {
            TickRate = tickRate;
            WantedDelay = delay;
            lastFrame = Now = new Reading { At = Now.At, Heard = -1, Pace = tickRate, Delay = delay };
        }

        /// <summary>Starts a frame.</summary>
        public void Advance(double now)
        {
            lastFrame = Now;
            Read(Math.Max(now, Now.At));
        }

        /// <summary>Takes the tick of a packet that has arrived in this frame.</summary>
        public void Observe(long tick, double roundTrip)
        {
            Newest = Math.Max(Newest, tick);
            latency = Math.Max(0, (roundTrip * TickRate) - 1) / 2; // it includes up to a tick of waiting for the next packet
            Read(Now.At);
        }

        private void Read(double at)
        {
            Now = lastFrame;
            Now.At = at;
            if (Newest < 0) return;
            double elapsed = at - lastFrame.At;
            double passed = Now.Pace * elapsed;
            Now.Arriving += passed;
            Now.Unshown *= Math.Exp(-elapsed / BlendTime);
            if (Newest > Now.Heard) Correct();
            Now.Delay += Floats.Clamp(WantedDelay - Now.Delay, -DelayFall * passed, DelayRise * passed);
            if (Now.OneWay == 0) Now.OneWay = latency;
            Now.OneWay += Floats.Clamp(latency - Now.OneWay, -LatencyDrift * passed, LatencyDrift * passed);

            double arriving = Math.Min(Now.Arriving - Now.Unshown, Newest + (LongestSilence * Now.Pace));
            Now.Server = Math.Max(Now.Server, arriving + Now.OneWay);
            Now.Delayed = Math.Max(Now.Delayed, arriving - Now.Delay);
            Now.Shown = Math.Max(Now.Shown, Math.Min(arriving - Now.Delay, Newest));
        }

        /// <summary>Moves the estimate and the pace towards the newest tick, as a critically damped loop.</summary>
        private void Correct()
        {
            double gap = Math.Max(Math.Min(Now.At - Now.HeardAt, LongestGap), 1.0 / TickRate);
            if (Now.Heard < 0) Now.Arriving = Newest;
            Now.Heard = Newest;
            Now.HeardAt = Now.At;
            double miss = Newest - Now.Arriving;
            double limit = (SnapError * TickRate) + (JitterReach * Now.Jitter);
            double bounded = Floats.Clamp(miss, -limit, limit);
            double gain = 1 - Math.Exp(-gap / FollowTime);
            Now.Pace = Floats.Clamp(Now.Pace + (gain * gain * bounded / 4 / gap), SlowestPace * TickRate, FastestPace * TickRate);
            if (miss != bounded)
            {
                Now.Arriving = Newest;
                Now.Unshown = 0;
                return;
            }
            Now.Jitter += (Math.Abs(miss) - Now.Jitter) * gain / 4;
            Now.Arriving += gain * miss;
            Now.Unshown += gain * miss;
        }

        /// <summary>The clock's state at one moment. Positions and delays are in ticks, with a fraction.</summary>
        internal struct Reading
        {
            /// <summary>The local time.</summary>
            public double At;

            /// <summary>The newest tick that the estimate has taken in, or -1; and when it arrived.</summary>
            public double Heard, HeardAt;

            /// <summary>The estimate: the tick that a packet would carry if it arrived now.</summary>
            public double Arriving;

            /// <summary>The part of recent corrections to the estimate that the readings do not have yet.</summary>
            public double Unshown;

            /// <summary>The server's ticks a second.</summary>
            public double Pace;

            /// <summary>The mean error of the estimate.</summary>
            public double Jitter;
            public double OneWay, Delay;

            /// <summary>The server's present.</summary>
            public double Server;

            /// <summary>The estimate less the delay; and the same, but never past the newest tick.</summary>
            public double Delayed, Shown;
        }
    }
}
