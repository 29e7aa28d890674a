#if GODOT
namespace Repwright
{
    /// <summary>Converts between a design's axes, which have z up, and Godot's, which have y up in 3D and y down in 2D.</summary>
    public static class GodotConversions
    {
        /// <summary>Negates y, so that the design's +y is up the screen.</summary>
        public static Godot.Vector2 ToGodot(this Vec2 v) => new Godot.Vector2((float)v.X, (float)-v.Y);

        /// <summary>Takes +z to +y, and +y to -z.</summary>
        public static Godot.Vector3 ToGodot(this Vec3 v) => new Godot.Vector3((float)v.X, (float)v.Z, (float)-v.Y);

        /// <summary>Gives the rotation that turns converted vectors alike.</summary>
        public static Godot.Quaternion ToGodot(this Quat q) => new Godot.Quaternion((float)q.X, (float)q.Z, (float)-q.Y, (float)q.W);

        /// <inheritdoc cref="ToGodot(Quat)"/>
        public static Godot.Quaternion ToGodot(this Rotator r) => r.ToQuat().ToGodot();

        /// <summary>Undoes <see cref="ToGodot(Vec2)"/>.</summary>
        public static Vec2 ToDesign(this Godot.Vector2 v) => new Vec2(v.X, -v.Y);

        /// <summary>Undoes <see cref="ToGodot(Vec3)"/>.</summary>
        public static Vec3 ToDesign(this Godot.Vector3 v) => new Vec3(v.X, -v.Z, v.Y);

        /// <summary>Undoes <see cref="ToGodot(Quat)"/>.</summary>
        public static Quat ToDesign(this Godot.Quaternion q) => new Quat(q.X, -q.Z, q.Y, q.W);
    }
}
#endif
