namespace Repwright
{
    using System;

    /// <summary>A design's <c>vec3</c> or <c>normal</c>.</summary>
    public readonly struct Vec3 : IEquatable<Vec3>
    {
        /// <summary>Makes one from its parts.</summary>
        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        /// <summary>Towards an angle of 0.</summary>
        public double X { get; }

        /// <summary>Towards an angle of 90 degrees.</summary>
        public double Y { get; }

        /// <summary>Up.</summary>
        public double Z { get; }

        /// <summary>Compares exactly.</summary>
        public static bool operator ==(Vec3 a, Vec3 b) => a.Equals(b);

        /// <summary>Compares exactly.</summary>
        public static bool operator !=(Vec3 a, Vec3 b) => !a.Equals(b);

        /// <summary>Adds axis by axis.</summary>
        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        /// <summary>Subtracts axis by axis.</summary>
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        /// <summary>Scales.</summary>
        public static Vec3 operator *(Vec3 a, double factor) => new Vec3(a.X * factor, a.Y * factor, a.Z * factor);

        /// <summary>Gives its length.</summary>
        public double Length() => Math.Sqrt((X * X) + (Y * Y) + (Z * Z));

        /// <inheritdoc/>
        public bool Equals(Vec3 other) => X == other.X && Y == other.Y && Z == other.Z;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Vec3 other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (X + 0, Y + 0, Z + 0).GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
