// A bot for the arena, in C#. It compiles beside what `repwright export ../arena.yaml --as cs -o Arena.cs` writes.
namespace Arena
{
    using System;
    using System.Text;
    using Repwright;

    /// <summary>Chases the nearest enemy, and predicts its own pawn and bolts.</summary>
    public sealed class Bot : IDisposable
    {
        // These repeat internal/game/rules.go.
        private const double PawnRadius = 0.8, RunSpeed = 9, BoltSpeed = 24, HalfWidth = 32, HalfHeight = 20;
        private const int ReloadTicks = 8;

        private const double FiringRange = 18, DuelRange = 4;
        private const int ZigzagTicks = 40;

        private Pawn own;

        /// <summary>Starts to join the main room. <paramref name="connect"/> makes a link, and is called again to resume.</summary>
        public Bot(Func<string, PacketLink> connect, string address, string name)
        {
            Client = new Client(new RoomLink(connect, address, "", Encoding.UTF8.GetBytes(name)), new ClientOptions { Timeline = true });
            Client.PredictSpawns<Bolt>((guess, real) => guess.Input == real.Input);
            Client.Watch<Pawn>(pawn =>
            {
                if (!pawn.IsOwned) return;
                own = pawn;
                own.PredictMove += Move;
            });
        }

        public Client Client { get; }

        /// <summary>Plays one frame.</summary>
        public void Update()
        {
            Client.Receive();
            while (Client.NextInputDue()) own?.Move(Think());
            Client.Send();
        }

        public void Dispose() => Client.Dispose();

        private static double Bearing(Vec2 step) => Math.Atan2(step.Y, step.X) * 180 / Math.PI;

        private static Vec2 Toward(double bearing) => new Vec2(Math.Cos(bearing * Math.PI / 180), Math.Sin(bearing * Math.PI / 180));

        private static double Snap(double x, double limit) => Math.Round(Math.Max(-limit, Math.Min(x, limit)) * 100, MidpointRounding.AwayFromZero) / 100;

        private Input Think()
        {
            var toEnemy = new Vec2(2 * HalfWidth, 2 * HalfHeight);
            bool seesEnemy = false;
            foreach (Pawn other in Client.AllShown<Pawn>())
            {
                Vec2 step = other.Shown.Position - own.Predicted.Position;
                if (other == own || step.Length() >= toEnemy.Length()) continue;
                toEnemy = step;
                seesEnemy = true;
            }
            if (!seesEnemy) return default;

            // It zigzags, so that no pillar holds it for long, and circles an enemy that is near.
            int side = own.LastInput / ZigzagTicks % 2 == 0 ? 1 : -1;
            Vec2 heading = Toward(Bearing(toEnemy) + (side * (toEnemy.Length() < DuelRange ? 90 : 45)));
            return new Input { Right = (int)Math.Round(heading.X), Up = (int)Math.Round(heading.Y), Aim = Bearing(toEnemy), Fire = toEnemy.Length() < FiringRange };
        }

        /// <summary>Does what the server does with an input.</summary>
        private void Move(Pawn pawn, PawnMoveArgs move, bool replayed)
        {
            Input input = move.Input;
            PawnFields next = pawn.Edit();
            Vec2 at = next.Position;
            if (input.Right != 0 || input.Up != 0) at += Toward(Bearing(new Vec2(input.Right, input.Up))) * (RunSpeed / Client.TickRate);
            foreach (Pillar pillar in Client.All<Pillar>())
            {
                double reach = pillar.Radius + PawnRadius;
                if ((at - pillar.Position).Length() < reach) at = pillar.Position + (Toward(Bearing(at - pillar.Position)) * reach);
            }
            next.Position = new Vec2(Snap(at.X, HalfWidth - PawnRadius), Snap(at.Y, HalfHeight - PawnRadius));
            next.Aim = input.Aim;
            next.Reload = Math.Max(next.Reload - 1, 0);
            if (!input.Fire || next.Reload > 0) return;
            next.Reload = ReloadTicks;
            Client.SpawnPredicted(new BoltFields { Position = next.Position, Velocity = Toward(input.Aim) * BoltSpeed, Input = next.LastInput });
        }
    }
}
