cmake_minimum_required(VERSION 3.21)
project(fishery LANGUAGES CXX)

find_package(metahill REQUIRED)
metahill_plugin(plugin NAME fishery SOURCES fishery.cpp)
