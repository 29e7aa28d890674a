namespace Repwright
{
    using System;

    /// <summary>A design's <c>vec2</c>.</summary>
    public readonly struct Vec2 : IEquatable<Vec2>
    {
        /// <summary>Makes one from its parts.</summary>
        public Vec2(double x, double y) => (X, Y) = (x, y);

        /// <summary>Towards an angle of 0.</summary>
        public double X { get; }

        /// <summary>Towards an angle of 90 degrees.</summary>
        public double Y { get; }

        /// <summary>Compares exactly.</summary>
        public static bool operator ==(Vec2 a, Vec2 b) => a.Equals(b);

        /// <summary>Compares exactly.</summary>
        public static bool operator !=(Vec2 a, Vec2 b) => !a.Equals(b);

        /// <summary>Adds axis by axis.</summary>
        public static Vec2 operator +(Vec2 a, Vec2 b) => new Vec2(a.X + b.X, a.Y + b.Y);

        /// <summary>Subtracts axis by axis.</summary>
        public static Vec2 operator -(Vec2 a, Vec2 b) => new Vec2(a.X - b.X, a.Y - b.Y);

        /// <summary>Scales.</summary>
        public static Vec2 operator *(Vec2 a, double factor) => new Vec2(a.X * factor, a.Y * factor);

        /// <summary>Gives its length.</summary>
        public double Length() => Math.Sqrt((X * X) + (Y * Y));

        /// <inheritdoc/>
        public bool Equals(Vec2 other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Vec2 other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (X + 0, Y + 0).GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }
}
