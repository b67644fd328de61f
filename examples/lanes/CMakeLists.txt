cmake_minimum_required(VERSION 3.21)
project(delta-in-lanes LANGUAGES CXX)

find_package(metahill REQUIRED)
metahill_plugin(plugin NAME delta-in-lanes SOURCES delta_in_lanes.cpp LANES)
