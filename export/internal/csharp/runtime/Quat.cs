namespace Repwright
{
    using System;

    /// <summary>A design's <c>quat</c>.</summary>
    public readonly struct Quat : IEquatable<Quat>
    {
        /// <summary>Makes one from its parts.</summary>
        public Quat(double x, double y, double z, double w) => (X, Y, Z, W) = (x, y, z, w);

        /// <summary>The part about the x axis.</summary>
        public double X { get; }

        /// <summary>The part about the y axis.</summary>
        public double Y { get; }

        /// <summary>The part about the z axis, which is up.</summary>
        public double Z { get; }

        /// <summary>The real part.</summary>
        public double W { get; }

        /// <summary>Compares exactly.</summary>
        public static bool operator ==(Quat a, Quat b) => a.Equals(b);

        /// <summary>Compares exactly.</summary>
        public static bool operator !=(Quat a, Quat b) => !a.Equals(b);

        /// <inheritdoc/>
        public bool Equals(Quat other) => X == other.X && Y == other.Y && Z == other.Z && W == other.W;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Quat other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (X + 0, Y + 0, Z + 0, W + 0).GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");
    }
}
