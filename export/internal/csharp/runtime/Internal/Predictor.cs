namespace Repwright.Internal
{
    using System;
    using System.Collections.Generic;

    /// <summary>A predicted spawn.</summary>
    internal sealed class Guess
    {
        public Replica Replica;

        /// <summary>It is the nth spawn of the input with that serial, which identifies it from one replay to the next.</summary>
        public long Serial;
        public int Ordinal;

        /// <summary>Its input, which may since have been reused; and what is kept of that.</summary>
        public Input Input;
        public Entity Driver;
        public long Number;
        public double At;

        /// <summary>Whether the last run of its input made it; and whether the server's object has taken its place.</summary>
        public bool Made, Matched;

        /// <summary>The tick on which its input ran, once it is matched.</summary>
        public double Origin;

        /// <summary>In ticks of the server's time. It is 0 until its input is done.</summary>
        public double Deadline;

        public bool IsInputDone => Input.Serial != Serial;
    }

    /// <summary>
    /// Runs the game's handler of an input at once, on copies of the objects that the handler edits. When news comes from the server
    /// it throws the copies away, and runs the inputs that are not yet confirmed again.
    /// </summary>
    internal sealed class Predictor
    {
        /// <summary>The objects that are predicted, or still being blended.</summary>
        public readonly List<Prediction> Predictions = new List<Prediction>();

        /// <summary>Each says whether an object from the server is one that was guessed.</summary>
        public readonly List<Func<Replica, Replica, bool>> SpawnTests = new List<Func<Replica, Replica, bool>>();

        /// <summary>The input whose handler is running, or null.</summary>
        public Input Running;

        /// <summary>How long a correction takes to blend, in ticks.</summary>
        public double BlendTicks;

        /// <summary>A guess waits this long for its object once its input is confirmed, since the spawn may have been lost.</summary>
        private const double GuessRoundTrips = 2, GuessMarginSeconds = 0.1;

        private readonly World world;
        private readonly List<Guess> guesses = new List<Guess>(), justMatched = new List<Guess>();
        private ClassLayout[] ownLayouts;

        /// <summary>How many spawns the running input has made so far.</summary>
        private int spawns;

        public Predictor(World world) => this.world = world;

        public bool HasGuesses => guesses.Count > 0;

        public void RunNew(Input input)
        {
            Run(input, false);
            Settle();
        }

        /// <summary>Starts the prediction again from what has arrived.</summary>
        public void Replay()
        {
            using Scratch.Scope scope = world.Scratch.Open();
            world.Inputs.DropConfirmed();
            foreach (Prediction prediction in Predictions) prediction.Rewind();
            foreach (Guess guess in guesses) guess.Made = guess.IsInputDone;
            List<Input> inputs = world.Inputs.Unconfirmed;
            for (int i = 0, count = inputs.Count; i < count; i++) Run(inputs[i], true);
            Settle();
        }

        /// <summary>Shows an object that the server is expected to spawn for the running input.</summary>
        public void Spawn(ReplicaFields fields)
        {
            Input input = Running ?? throw new InvalidOperationException("SpawnPredicted works only inside the handler of an input.");
            spawns++;
            Guess guess = null;
            foreach (Guess earlier in guesses) guess = earlier.Serial == input.Serial && earlier.Ordinal == spawns ? earlier : guess;
            if (guess?.Matched == true) return;
            if (guess?.Replica.Workings.Layout.Own.Index == fields.ClassIndex)
            {
                guess.Made = true;
                guess.Replica.Prediction.HoldDrawn();
                guess.Replica.Workings.Pretend(fields);
                return;
            }

            ownLayouts ??= ClassLayout.LayOut(world.Schema.Def, world.Schema.Def, world.Scratch);
            var entity = new Entity(world, ownLayouts[fields.ClassIndex], 0) { Attached = false };
            entity.Enter(new Snapshot { Owned = true });
            entity.Pretend(fields);
            guess = new Guess { Replica = entity.Replica, Serial = input.Serial, Ordinal = spawns, Input = input, Made = true };
            (guess.Driver, guess.Number, guess.At) = (input.Entity, input.Number, input.At);
            guesses.Add(guess);
            Track(entity.Replica).Guess = guess;
            world.Shown.Add(entity.Replica);
            Running = null; // for these handlers, fields have their usual meaning
            world.Shown.Announce(entity.Replica);
            Running = input;
        }

        /// <summary>Gives an object that has just arrived the Replica of its guess, if it has one.</summary>
        public void Match(Entity arrived)
        {
            foreach (Guess guess in guesses)
            {
                if (guess.Matched || guess.Replica.Workings.Layout.Own != arrived.Layout.Own || !AreSame(guess.Replica, arrived.Replica)) continue;
                guess.Matched = true;
                guess.Replica.Prediction.HoldDrawn();
                justMatched.Add(guess);
                world.Present.Remove(arrived.Replica);
                arrived.Adopt(guess.Replica);
                world.Present.Add(arrived.Replica);
                return;
            }
        }

        /// <summary>Follows <see cref="Match"/>, once every state of the packet is in.</summary>
        public void FixOrigins()
        {
            foreach (Guess guess in justMatched) guess.Origin = guess.Driver.Tick - (guess.Driver.ConfirmedInput - guess.Number);
            justMatched.Clear();
        }

        public Prediction Track(Replica replica)
        {
            if (replica.Prediction == null) Predictions.Add(replica.Prediction = new Prediction(replica, world));
            return replica.Prediction;
        }

        private bool AreSame(Replica guess, Replica real)
        {
            foreach (Func<Replica, Replica, bool> test in SpawnTests)
            {
                if (test(guess, real)) return true;
            }
            return false;
        }

        private void Run(Input input, bool replayed)
        {
            if (!input.Entity.Replica.PredictsInput) return;
            using Scratch.Scope scope = world.Scratch.Open();
            Running = input;
            spawns = 0;
            Prediction driven = Track(input.Entity.Replica);
            driven.Driven = true;
            driven.Edit().Load(input.Entity.Layout.Own.Calls[input.OwnPlace].InputField, world.Scratch.Int(input.Number), world.Context);
            world.Guard(run => run.Input.Entity.RaiseInput(run.Input, run.Replayed), (Input: input, Replayed: replayed));
            Running = null;
            foreach (Prediction prediction in Predictions) prediction.NoteInput(input);
        }

        private void Settle()
        {
            world.Version++;
            Predictions.RemoveAll(prediction => !prediction.Settle());
            double now = world.Clock.Now.Server;
            for (int i = 0; i < guesses.Count; i++)
            {
                Guess guess = guesses[i];
                if (guess.IsInputDone && guess.Deadline == 0) guess.Deadline = now + (((GuessRoundTrips * world.RoundTrip) + GuessMarginSeconds) * world.Clock.TickRate);
                bool stays = guess.Matched ? !guess.IsInputDone : guess.Made && (guess.Deadline == 0 || now < guess.Deadline);
                if (stays) continue;
                guesses.RemoveAt(i--);
                if (guess.Matched) continue;
                world.Shown.Remove(guess.Replica);
                world.Guard(replica => replica.RaiseRemoved(RemoveReason.Withdrawn, true), guess.Replica);
            }
        }
    }
}
