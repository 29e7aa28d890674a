// Neither engine can be run here. These have the members of their vectors that the conversions use, and nothing else.
namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
    }
}

namespace Godot
{
    public struct Vector2
    {
        public float X, Y;

        public Vector2(float x, float y) => (X, Y) = (x, y);
    }

    public struct Vector3
    {
        public float X, Y, Z;

        public Vector3(float x, float y, float z) => (X, Y, Z) = (x, y, z);
    }

    public struct Quaternion
    {
        public float X, Y, Z, W;

        public Quaternion(float x, float y, float z, float w) => (X, Y, Z, W) = (x, y, z, w);
    }
}

namespace Testing
{
    using System.Linq;
    using Repwright;

    internal sealed class Engines
    {
        /// <summary>Gives a vector and a rotator in each engine's axes, and then back in the design's.</summary>
        public static object Convert(Json request)
        {
            double[] given = request["Given"].Items.Select(item => item.Double).ToArray();
            (var vector, var rotator) = (new Vec3(given[0], given[1], given[2]), new Rotator(given[3], given[4], given[5]));
            (var unityVector, var unityTurn) = (vector.ToUnity(), rotator.ToUnity());
            (var godotVector, var godotTurn) = (vector.ToGodot(), rotator.ToGodot());
            return new
            {
                Design = Flat(vector, rotator.ToQuat()),
                Unity = new double[] { unityVector.x, unityVector.y, unityVector.z, unityTurn.x, unityTurn.y, unityTurn.z, unityTurn.w },
                Godot = new double[] { godotVector.X, godotVector.Y, godotVector.Z, godotTurn.X, godotTurn.Y, godotTurn.Z, godotTurn.W },
                FromUnity = Flat(unityVector.ToDesign(), unityTurn.ToDesign()),
                FromGodot = Flat(godotVector.ToDesign(), godotTurn.ToDesign()),
            };
        }

        private static double[] Flat(Vec3 v, Quat q) => new[] { v.X, v.Y, v.Z, q.X, q.Y, q.Z, q.W };
    }
}
